#include "backend/level_zero/command_stream.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "support/error.h"

namespace chip::backend::level_zero {
namespace {

// Events are released in batches, so that one query of the driver serves many launches.
constexpr size_t kBatch = 16;

// A stream releases the events that it waited for only when one of its own is signalled, so it
// signals at least this often.
constexpr uint32_t kMaxWaitsWithoutSignal = 64;

ze_command_queue_priority_t priorityOf(Priority priority) {
  if (priority == Priority::Normal) return ZE_COMMAND_QUEUE_PRIORITY_NORMAL;
  return priority == Priority::Low ? ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_LOW
                                   : ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH;
}

}  // namespace

bool mayDestroyAfter(const std::function<void()>& wait) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    try {
      wait();
      return true;
    } catch (const Error& error) {
      if (error.failure() == Failure::DeviceLost) return true;
    }
  }
  return false;
}

CommandStream::CommandStream(const DeviceContext& context, EventPool& events,
                             const Placement& placement)
    : context_(context),
      events_(events),
      placement_(placement),
      isInOrder_(context.device.hasInOrderLists() && !placement.adopted) {
  isExposed_ = used_ = placement.adopted != nullptr;
  compute_ = placement.adopted ? List(placement.adopted)
                               : makeList(context.device.compute, isInOrder_, placement.priority);
}

CommandStream::~CommandStream() {
  const bool isDone = !used_ || mayDestroyAfter([&] { mark(false)->wait(); });
  if (placement_.adopted || !isDone) std::ignore = compute_.release();
  if (isDone) return;
  std::ignore = copy_.release();
  std::ignore = new std::deque(std::move(held_));
}

ze_command_queue_desc_t CommandStream::describeQueue(const Engines& engines,
                                                     Priority priority) const {
  return {.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
          .ordinal = engines.ordinal,
          .index = placement_.engineIndex % engines.count,
          .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
          .priority = priorityOf(priority)};
}

CommandStream::List CommandStream::makeList(const Engines& engines, bool inOrder,
                                            Priority priority) const {
  ze_command_queue_desc_t descriptor = describeQueue(engines, priority);
  if (inOrder) descriptor.flags = kInOrderFlag;
  ze_command_list_handle_t list = nullptr;
  CHIP_ZE(zeCommandListCreateImmediate, context_.handle, context_.device.handle, &descriptor,
          &list);
  return List(list);
}

ze_command_queue_handle_t CommandStream::makeSideQueue() const {
  const auto descriptor = describeQueue(context_.device.compute, placement_.priority);
  ze_command_queue_handle_t queue = nullptr;
  CHIP_ZE(zeCommandQueueCreate, context_.handle, context_.device.handle, &descriptor, &queue);
  return queue;
}

void CommandStream::appendLaunch(ze_kernel_handle_t kernel, const ze_group_count_t& blocks) {
  append(Engine::Compute, [&](Order& order) {
    CHIP_ZE_APPEND(zeCommandListAppendLaunchKernel, order, kernel, &blocks);
  });
}

std::shared_ptr<Event> CommandStream::mark(bool timed) {
  if (timed || !lastSignals_ || isExposed_) {
    Order order = prepare(Engine::Compute, true);
    if (timed) {
      CHIP_ZE_APPEND(zeCommandListAppendWriteGlobalTimestamp, order, nextEvent().startTiming());
    } else {
      CHIP_ZE_APPEND(zeCommandListAppendBarrier, order);
    }
    commit(Engine::Compute, order);
  }
  return held_.back().event;
}

void CommandStream::waitFor(std::shared_ptr<Event> event) {
  if (event->reached() || (lastSignals_ && event == held_.back().event)) return;
  Order order = prepare(Engine::Compute, waitsSinceSignal_ >= kMaxWaitsWithoutSignal);
  order.waitStorage[order.waitCount++] = event->handle();
  CHIP_ZE_APPEND(zeCommandListAppendBarrier, order);
  held_.push_back({std::move(event), false});
  ++waitsSinceSignal_;
  commit(Engine::Compute, order);
}

// Each signal is submitted before the wait for it, so no engine stalls on work that is behind it.
std::shared_ptr<Event> CommandStream::runOnSideQueue(Event& start, Event& end,
                                                     const std::function<void()>& submit) {
  Order leave = prepare(Engine::Compute, false);
  leave.signal = start.handle();
  CHIP_ZE_APPEND(zeCommandListAppendBarrier, leave);
  Event* last = &start;
  try {
    submit();
    last = &end;
    Order rejoin = prepare(Engine::Compute, true);
    rejoin.waitStorage[rejoin.waitCount++] = end.handle();
    CHIP_ZE_APPEND(zeCommandListAppendBarrier, rejoin);
    commit(Engine::Compute, rejoin);
  } catch (...) {
    last->wait();  // the stream has no wait for it
    throw;
  }
  return held_.back().event;
}

ze_command_list_handle_t CommandStream::exposeNative() {
  // The barrier orders the compute list after pending work on the copy engine.
  if (!std::exchange(isExposed_, true))
    append(Engine::Compute,
           [](Order& order) { CHIP_ZE_APPEND(zeCommandListAppendBarrier, order); });
  return compute_.get();
}

// The program's own commands are not in our chain of events.
void CommandStream::separateFromProgram() {
  if (isExposed_ && !isInOrder_)
    CHIP_ZE(zeCommandListAppendBarrier, compute_.get(), nullptr, 0, nullptr);
}

Order CommandStream::prepare(Engine engine, bool mustSignal) {
  separateFromProgram();
  Order order{compute_.get()};
  if (engine == Engine::Copy) {
    // Drivers have no copy engines of other priorities.
    if (!copy_) copy_ = makeList(*context_.device.copy, false, Priority::Normal);
    order.list = copy_.get();
    if (used_) mark(false);
  }
  const bool chained = engine == Engine::Copy || !isInOrder_;
  if (lastSignals_ && (chained || lastEngine_ != engine) && !held_.back().event->wasSeenReached()) {
    order.waitStorage[order.waitCount++] = held_.back().event->handle();
  }
  if (chained || mustSignal) order.signal = nextEvent().handle();
  return order;
}

void CommandStream::commit(Engine engine, const Order& order) {
  used_ = true;
  lastEngine_ = engine;
  lastSignals_ = order.signal != nullptr;
  if (!lastSignals_) return;
  held_.push_back({std::move(spare_.back()), true});
  spare_.pop_back();
  waitsSinceSignal_ = 0;
}

Event& CommandStream::nextEvent() {
  if (spare_.empty()) releaseFinished();
  if (spare_.empty()) {
    auto event = std::make_shared<Event>(events_);
    event->reset();
    spare_.push_back(std::move(event));
  }
  return *spare_.back();
}

// Once an event is signalled, the commands before it no longer use their events. That event itself
// is kept, since the next command may still be waiting for it.
void CommandStream::releaseFinished() {
  while (held_.size() > kBatch) {
    const auto proof =
        std::ranges::find_if(held_.begin() + kBatch, held_.end(), &Held::signalledHere);
    if (proof == held_.end() || !proof->event->reached()) return;
    for (auto count = proof - held_.begin(); count > 0; --count) {
      std::shared_ptr<Event> event = std::move(held_.front().event);
      held_.pop_front();
      if (event.use_count() > 1 || !event->isPooled() || spare_.size() == kBatch) continue;
      // Dropping a copy synchronises with the threads that dropped theirs; use_count does not.
      std::shared_ptr(event).reset();
      event->reset();
      spare_.push_back(std::move(event));
    }
  }
}

}  // namespace chip::backend::level_zero
