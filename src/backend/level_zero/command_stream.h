// Commands that run in order, on the immediate lists of a compute engine and a copy engine.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "backend/level_zero/events.h"
#include "backend/level_zero/list_pool.h"

namespace chip::backend::level_zero {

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
  virtual void appendLaunch(ze_kernel_handle_t kernel, const ze_group_count_t& blocks,
                            const KernelRequest& request) = 0;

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
  CommandStream(const DeviceContext& context, EventPool& events, ListPool& lists,
                const Placement& placement);
  // Waits for the commands.
  ~CommandStream();

  const DeviceContext& context() const { return context_; }
  EventPool& events() const { return events_; }

  // `command` appends one command with the Order that it is given, or throws.
  void append(Engine engine, const auto& command, bool migratesAll = false) {
    if (isExposed_) engine = Engine::Compute;
    Order order = prepare(engine, false, migratesAll);
    command(order);
    commit(order);
    separateFromProgram();
  }

  void appendLaunch(ze_kernel_handle_t kernel, const ze_group_count_t& blocks,
                    const KernelRequest& request) override;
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

  // Whether every command is known to have ended.
  bool isIdle() const { return !isBusy_; }
  // If that was the last command's event, the stream is idle, and gives its list back.
  void noteReached(const Marker& marker);

 private:
  struct Held {
    std::shared_ptr<Event> event;
    bool signalledHere;
  };

  bool hostMayUseSharedMemory() const;
  void giveListsBack();
  void forgetAdoptedList(const Held& held) const;
  void chooseList(bool migratesAll);
  // A prepared command that is never committed leaves the stream as it was.
  Order prepare(Engine engine, bool mustSignal, bool migratesAll = false);
  void commit(const Order& order);
  void separateFromProgram();
  Event& nextEvent();
  void releaseFinished();

  const DeviceContext& context_;
  EventPool& events_;
  ListPool& lists_;
  const Placement placement_;
  const bool isInOrder_;
  // An idle stream has none of these. Where memory migrates, the second is a compute list whose
  // migratesAll differs from the first's.
  ImmediateList compute_;
  ImmediateList parked_;
  ImmediateList copy_;

  bool isExposed_ = false;
  bool isBusy_ = false;
  ze_command_list_handle_t lastList_ = nullptr;
  // The last launch that migrated all Shared memory, and EventPool::sightings() at the time.
  std::shared_ptr<Event> lastMigration_;
  uint64_t sightingsBeforeMigration_ = 0;
  // Whether the last command signals an event, which is then the last of held_.
  bool lastSignals_ = false;
  // The events that commands may still refer to, oldest first.
  std::deque<Held> held_;
  uint32_t waitsSinceSignal_ = 0;
  // Reset, and referred to by nothing else.
  std::vector<std::shared_ptr<Event>> spare_;
};

}  // namespace chip::backend::level_zero
