#include "backend/level_zero/command_stream.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "support/error.h"
#include "support/fatal_signals.h"

namespace chip::backend::level_zero {
namespace {

// Events are released in batches, so that one query of the driver serves many launches.
constexpr size_t kBatch = 16;

// A stream releases the events that it waited for only when one of its own is signalled, so it
// signals at least this often.
constexpr uint32_t kMaxWaitsWithoutSignal = 64;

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

CommandStream::CommandStream(const DeviceContext& context, EventPool& events, ListPool& lists,
                             const Placement& placement)
    : context_(context),
      events_(events),
      lists_(lists),
      placement_(placement),
      isInOrder_(context.device.hasInOrderLists() && !placement.adopted) {
  isExposed_ = isBusy_ = placement.adopted != nullptr;
  compute_.handle.reset(placement.adopted);
}

CommandStream::~CommandStream() {
  const bool isDone = !isBusy_ || mayDestroyAfter([&] {
    mark(false)->wait();
    for (const Held& held : held_) forgetAdoptedList(held);
  });
  if (placement_.adopted) std::ignore = compute_.handle.release();
  if (isDone) {
    giveListsBack();
    return;
  }
  for (ImmediateList* list : {&compute_, &parked_, &copy_}) std::ignore = list->handle.release();
  std::ignore = new std::deque(std::move(held_));
}

void CommandStream::noteReached(const Marker& marker) {
  if (isExposed_ || !lastSignals_ || &marker != held_.back().event.get()) return;
  isBusy_ = false;
  lastMigration_ = nullptr;
  giveListsBack();
}

void CommandStream::giveListsBack() {
  lists_.giveBack(Engine::Copy, placement_, copy_);
  lists_.giveBack(Engine::Compute, placement_, parked_);
  lists_.giveBack(Engine::Compute, placement_, compute_);
}

// The program may destroy its list, and in the driver an event points to that until it is queried.
void CommandStream::forgetAdoptedList(const Held& held) const {
  if (placement_.adopted && held.signalledHere) held.event->reached();
}

ze_command_queue_handle_t CommandStream::makeSideQueue() const {
  const auto descriptor = describeQueue(context_.device.compute, placement_);
  ze_command_queue_handle_t queue = nullptr;
  CHIP_ZE(zeCommandQueueCreate, context_.handle, context_.device.handle, &descriptor, &queue);
  return queue;
}

void CommandStream::appendLaunch(ze_kernel_handle_t kernel, const ze_group_count_t& blocks,
                                 const KernelRequest& request) {
  const bool migratesAll = request.usesIndirectPointers && !request.sparesSharedMemory &&
                           context_.device.info.migratesWholeAllocations;
  const auto launch = [&](Order& order) {
    if (request.isCooperative)
      CHIP_ZE_APPEND(zeCommandListAppendLaunchCooperativeKernel, order, kernel, &blocks);
    else
      CHIP_ZE_APPEND(zeCommandListAppendLaunchKernel, order, kernel, &blocks);
  };
  // The usual launch follows another in an in-order list, and needs no event.
  if (isInOrder_ && !migratesAll && !compute_.migratesAll && compute_.handle &&
      lastList_ == compute_.handle.get()) {
    Order order{lastList_};
    launch(order);
    return commit(order);
  }
  append(Engine::Compute, launch, migratesAll);
  if (!migratesAll) return;
  lastMigration_ = lastSignals_ && hasPagedMemory() ? held_.back().event : nullptr;
  sightingsBeforeMigration_ = events_.sightings();
}

std::shared_ptr<Event> CommandStream::mark(bool timed) {
  if (timed || !lastSignals_ || isExposed_) {
    Order order = prepare(Engine::Compute, true);
    if (timed) {
      CHIP_ZE_APPEND(zeCommandListAppendWriteGlobalTimestamp, order, nextEvent().startTiming());
    } else {
      CHIP_ZE_APPEND(zeCommandListAppendBarrier, order);
    }
    commit(order);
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
  commit(order);
}

// Each signal is submitted before the wait for it, so no engine stalls on work that is behind it.
std::shared_ptr<Event> CommandStream::runOnSideQueue(Event& start, Event& end,
                                                     const std::function<void()>& submit) {
  Order leave = prepare(Engine::Compute, false);
  leave.signal = start.handle();
  CHIP_ZE_APPEND(zeCommandListAppendBarrier, leave);
  isBusy_ = true;
  Event* last = &start;
  try {
    submit();
    last = &end;
    Order rejoin = prepare(Engine::Compute, true);
    rejoin.waitStorage[rejoin.waitCount++] = end.handle();
    CHIP_ZE_APPEND(zeCommandListAppendBarrier, rejoin);
    commit(rejoin);
  } catch (...) {
    last->wait();  // the stream has no wait for it
    throw;
  }
  return held_.back().event;
}

ze_command_list_handle_t CommandStream::exposeNative() {
  // The barrier orders the compute list after pending work on the copy engine.
  if (!isExposed_)
    append(Engine::Compute,
           [](Order& order) { CHIP_ZE_APPEND(zeCommandListAppendBarrier, order); });
  isExposed_ = true;
  separateFromProgram();
  return compute_.handle.get();
}

// The program's own commands are not in our chain of events.
void CommandStream::separateFromProgram() {
  if (isExposed_ && !isInOrder_)
    CHIP_ZE(zeCommandListAppendBarrier, compute_.handle.get(), nullptr, 0, nullptr);
}

// It may once it has seen the last migrating launch end.
bool CommandStream::hostMayUseSharedMemory() const {
  return !lastMigration_ ||
         (events_.sightings() != sightingsBeforeMigration_ && lastMigration_->reached());
}

void CommandStream::chooseList(bool migratesAll) {
  const bool keepsApart = !isExposed_ && (parked_.handle || hasPagedMemory());
  if (!compute_.handle) {
    compute_ = lists_.take(Engine::Compute, placement_,
                           keepsApart ? std::optional(migratesAll) : std::nullopt);
  }
  if (compute_.migratesAll == migratesAll) return;
  if (!keepsApart) {
    compute_.migratesAll = true;
    return;
  }
  if (!migratesAll && !hostMayUseSharedMemory()) return;
  if (!parked_.handle) parked_ = lists_.take(Engine::Compute, placement_, migratesAll);
  if (isBusy_ && !lastSignals_) {
    Order order{compute_.handle.get(), nextEvent().handle()};
    CHIP_ZE_APPEND(zeCommandListAppendBarrier, order);
    commit(order);
  }
  std::swap(compute_, parked_);
}

Order CommandStream::prepare(Engine engine, bool mustSignal, bool migratesAll) {
  separateFromProgram();
  if (engine == Engine::Compute) {
    chooseList(migratesAll);
  } else {
    if (!copy_.handle) copy_ = lists_.take(Engine::Copy, placement_);
    if (isBusy_) mark(false);
  }
  Order order{(engine == Engine::Compute ? compute_ : copy_).handle.get()};
  const bool chained = engine == Engine::Copy || !isInOrder_;
  if (lastSignals_ && (chained || lastList_ != order.list) &&
      !held_.back().event->wasSeenReached()) {
    order.waitStorage[order.waitCount++] = held_.back().event->handle();
  }
  // A list that may have to be left must end with an event, as one more command would migrate.
  if (chained || mustSignal || (compute_.migratesAll && hasPagedMemory()))
    order.signal = nextEvent().handle();
  return order;
}

void CommandStream::commit(const Order& order) {
  isBusy_ = true;
  lastList_ = order.list;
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
      forgetAdoptedList(held_.front());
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
