// Commands that run in order, on the immediate lists of a compute engine and a copy engine.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "backend/level_zero/events.h"

namespace chip::backend::level_zero {

enum class Engine { Compute, Copy };

struct Placement {
  Priority priority;
  uint32_t engineIndex;                        // round-robin within the engine group
  ze_command_list_handle_t adopted = nullptr;  // the program's list, in place of one of ours
};

// The list for a command, and the last three arguments of every zeCommandListAppend function.
struct Order {
  ze_command_list_handle_t list = nullptr;
  ze_event_handle_t signal = nullptr;
  uint32_t waitCount = 0;
  std::array<ze_event_handle_t, 2> waitStorage{};

  ze_event_handle_t* waits() { return waitCount > 0 ? waitStorage.data() : nullptr; }
};

#define CHIP_ZE_APPEND(name, order, ...)                                                    \
  CHIP_ZE(name, (order).list __VA_OPT__(, ) __VA_ARGS__, (order).signal, (order).waitCount, \
          (order).waits())

// Takes launches, with the arguments that the kernel handle has at the time.
class LaunchTarget {
 public:
  virtual void appendLaunch(ze_kernel_handle_t kernel, const ze_group_count_t& blocks) = 0;

 protected:
  ~LaunchTarget() = default;
};

// Runs a destructor's wait. If this is false, commands may still be running, so what they use is
// better leaked than destroyed.
bool mayDestroyAfter(const std::function<void()>& wait);

// An in-order list needs no events. Elsewhere each command waits for the event of the one before,
// which costs one submission where a barrier would cost a second. Not thread-safe.
class CommandStream final : public LaunchTarget {
 public:
  CommandStream(const DeviceContext& context, EventPool& events, const Placement& placement);
  // Waits for the commands.
  ~CommandStream();

  const DeviceContext& context() const { return context_; }
  EventPool& events() const { return events_; }

  // `command` appends one command with the Order that it is given, or throws.
  void append(Engine engine, const auto& command) {
    if (isExposed_) engine = Engine::Compute;
    Order order = prepare(engine, false);
    command(order);
    commit(engine, order);
    separateFromProgram();
  }

  void appendLaunch(ze_kernel_handle_t kernel, const ze_group_count_t& blocks) override;
  std::shared_ptr<Event> mark(bool timed);
  void waitFor(std::shared_ptr<Event> event);

  // A command queue on the same engine, which the caller owns.
  ze_command_queue_handle_t makeSideQueue() const;
  // Orders work that `submit` sends to another queue as part of this stream. That work must wait
  // for `start` and signal `end`. Both events are reusable once the result is reached, or if this
  // throws.
  std::shared_ptr<Event> runOnSideQueue(Event& start, Event& end,
                                        const std::function<void()>& submit);

  // As Queue::exposeNative. Nothing goes to the copy engine afterwards.
  ze_command_list_handle_t exposeNative();

  // Whether any command was ever appended.
  bool used() const { return used_; }

 private:
  using List = Owned<ze_command_list_handle_t, &Functions::zeCommandListDestroy>;

  struct Held {
    std::shared_ptr<Event> event;
    bool signalledHere;
  };

  ze_command_queue_desc_t describeQueue(const Engines& engines, Priority priority) const;
  List makeList(const Engines& engines, bool inOrder, Priority priority) const;
  // A prepared command that is never committed leaves the stream as it was.
  Order prepare(Engine engine, bool mustSignal);
  void commit(Engine engine, const Order& order);
  void separateFromProgram();
  Event& nextEvent();
  void releaseFinished();

  const DeviceContext& context_;
  EventPool& events_;
  const Placement placement_;
  const bool isInOrder_;
  List compute_;
  List copy_;  // made on first use

  bool isExposed_ = false;
  bool used_ = false;
  Engine lastEngine_ = Engine::Compute;
  // Whether the last command signals an event, which is then the last of held_.
  bool lastSignals_ = false;
  // The events that commands may still refer to, oldest first.
  std::deque<Held> held_;
  uint32_t waitsSinceSignal_ = 0;
  // Reset, and referred to by nothing else.
  std::vector<std::shared_ptr<Event>> spare_;
};

}  // namespace chip::backend::level_zero
