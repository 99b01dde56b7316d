#include "ze_sim/scheduler.h"

#include <algorithm>
#include <thread>
#include <unordered_set>

namespace ze_sim {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

// Unless the host is waiting, commands sit this long, so that a missing wait or dependency shows.
constexpr auto kDelay = 1ms;
constexpr size_t kReorderWindow = 8;
// A submission blocks on a ring this full, as it does on a real one.
constexpr size_t kRingCapacity = 16384;

struct Scheduler {
  std::condition_variable_any changed;
  std::unordered_set<Ring*> working;
  std::unordered_multiset<Signal*> awaited;
  uint64_t lastSerial = 0;
  const void* hung = nullptr;  // a context's handle
}& scheduler = *new Scheduler;

// Rings share an engine: a wait that only the host can end stops whatever is behind it.
bool engineIsHeld(const Ring& ring, const Command& command) {
  return std::ranges::any_of(scheduler.working, [&](const Ring* other) {
    if (other->device != ring.device || other->ordinal != ring.ordinal ||
        other->engine != ring.engine || other->pending.empty()) {
      return false;
    }
    const Command& front = other->pending.front();
    return front.serial < command.serial &&
           std::ranges::any_of(
               front.waits,
               [](const Signal* event) { return !event->signalled && !event->signaller; });
  });
}

// The last command that is free to start.
std::deque<Command>::iterator choose(Ring& ring) {
  auto chosen = ring.pending.end();
  const size_t window = ring.inOrder ? 1 : std::min(kReorderWindow, ring.pending.size());
  for (auto command = ring.pending.begin(); command < ring.pending.begin() + window; ++command) {
    const bool behindOthers = command->followsAllEarlier && command != ring.pending.begin();
    if (!behindOthers && std::ranges::all_of(command->waits, &Signal::signalled) &&
        !engineIsHeld(ring, *command)) {
      chosen = command;
    }
    if (command->precedesAllLater) break;
  }
  return chosen;
}

void retire(const Command& command) {
  for (Object* used : command.uses) {
    if (--used->dependents == 0) used->noteUse(false);
  }
  for (const void* handle : command.migrated)
    if (Object* allocation = findObject(handle)) allocation->noteUse(false);
}

void setSignalled(Signal& signal) {
  signal.signalled = true;
  signal.changed.notify_all();
  if (signal.dependents > 0) scheduler.changed.notify_all();
}

void runNext(Ring& ring) {
  const auto due = ring.pending.front().due;
  if (scheduler.awaited.empty() && steady_clock::now() < due) {
    scheduler.changed.wait_until(driverMutex(), due);
    return;
  }
  const auto chosen = choose(ring);
  if (chosen == ring.pending.end()) return scheduler.changed.wait(driverMutex());

  const Command command = std::move(*chosen);
  ring.pending.erase(chosen);
  if (command.run) command.run();
  retire(command);
  if (command.signals && !ring.context->stopping) setSignalled(*command.signals);
  if (ring.pending.size() == kRingCapacity / 2) scheduler.changed.notify_all();
}

// The device of a context that is stopping is lost once its last command is over.
void settle(Context& context) {
  scheduler.changed.notify_all();
  if (std::ranges::count(scheduler.working, &context, &Ring::context) > 0) return;
  context.lost = true;
  for (Signal* event : scheduler.awaited) event->changed.notify_all();
}

// A ring has a thread only while it has commands. It may be destroyed once the lock is released.
void work(Ring* ring) {
  const std::lock_guard lock(driverMutex());
  while (!ring->pending.empty()) {
    if (ring->context->stopping) {
      std::ranges::for_each(ring->pending, retire);
      ring->pending.clear();
    } else {
      runNext(*ring);
    }
  }
  scheduler.working.erase(ring);
  if (ring->context->stopping) settle(*ring->context);
}

}  // namespace

void submit(Ring& ring, Command command) {
  if (ring.context->stopping || ring.context->handle == scheduler.hung) return;
  for (const Signal* event : command.waits) {
    require(event->signalScope != 0 || !event->signaller || event->signaller == &ring,
            "the event does not make writes visible to other lists");
  }
  if (Signal* signal = command.signals) {
    require(!signal->signalled && !signal->signaller, "the ", signal->kind,
            " to signal was not reset after its last use");
    signal->signaller = &ring;
  }
  command.uses.push_back(&ring);
  for (Object* used : command.uses) {
    if (used->dependents++ == 0) used->noteUse(true);
  }
  for (const void* handle : command.migrated) findObject(handle)->noteUse(true);
  command.serial = ++scheduler.lastSerial;
  command.due = steady_clock::now() + kDelay;
  ring.pending.push_back(std::move(command));

  if (scheduler.working.insert(&ring).second) {
    std::thread(work, &ring).detach();
  } else if (!ring.inOrder && ring.pending.size() <= kReorderWindow) {
    scheduler.changed.notify_all();
  }
  if (ring.pending.size() < kRingCapacity) return;
  scheduler.changed.wait(driverMutex(), [&] { return ring.pending.size() <= kRingCapacity / 2; });
}

ze_result_t resetOnHost(Signal& signal) {
  require(signal.dependents == 0 || signal.context->lost, "an unfinished command still uses the ",
          signal.kind);
  signal.signalled = false;
  signal.signaller = nullptr;
  return ZE_RESULT_SUCCESS;
}

ze_result_t awaitOnHost(Signal& signal, uint64_t nanoseconds) {
  require(signal.signalScope & ZE_EVENT_SCOPE_FLAG_HOST,
          "the event does not make writes visible to the host");
  const auto over = [&] { return signal.signalled || signal.context->lost; };
  constexpr uint64_t kHangCheckPeriod = 500'000'000;
  if (nanoseconds >= kHangCheckPeriod && !over()) noticeHang();
  if (nanoseconds > 0 && !over()) {
    scheduler.awaited.insert(&signal);
    scheduler.changed.notify_all();
    constexpr uint64_t kYear = 365 * 24 * 3600 * uint64_t{1'000'000'000};
    signal.changed.wait_for(driverMutex(), std::chrono::nanoseconds(std::min(nanoseconds, kYear)),
                            over);
    scheduler.awaited.erase(scheduler.awaited.find(&signal));
  }
  if (signal.context->lost) return ZE_RESULT_ERROR_DEVICE_LOST;
  return signal.signalled ? ZE_RESULT_SUCCESS : ZE_RESULT_NOT_READY;
}

void loseDevice(Context& context) {
  context.stopping = true;
  settle(context);
  scheduler.changed.wait(driverMutex(), [&] { return context.lost; });
}

void hang(Context& context) { scheduler.hung = context.handle; }

bool noticeHang() {
  Object* context = findObject(scheduler.hung);
  if (context) loseDevice(static_cast<Context&>(*context));
  return context != nullptr;
}

}  // namespace ze_sim
