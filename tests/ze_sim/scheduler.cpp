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
// An append blocks on a list this full, as it does on a real ring buffer.
constexpr size_t kListCapacity = 16384;

struct Scheduler {
  std::condition_variable_any changed;
  std::unordered_set<List*> working;
  std::unordered_multiset<Event*> awaited;
  uint64_t lastSerial = 0;
}& scheduler = *new Scheduler;

// Lists share an engine's ring: a wait that only the host can end stops whatever is behind it.
bool engineIsHeld(const List& list, const Command& command) {
  return std::ranges::any_of(scheduler.working, [&](const List* other) {
    if (other->device != list.device || other->ordinal != list.ordinal ||
        other->engine != list.engine || other->pending.empty()) {
      return false;
    }
    const Command& front = other->pending.front();
    return front.serial < command.serial &&
           std::ranges::any_of(
               front.waits,
               [](const Event* event) { return !event->signalled && !event->signaller; });
  });
}

// The last command that is free to start.
std::deque<Command>::iterator choose(List& list) {
  auto chosen = list.pending.end();
  const size_t window = list.inOrder ? 1 : std::min(kReorderWindow, list.pending.size());
  for (auto command = list.pending.begin(); command < list.pending.begin() + window; ++command) {
    const bool behindOthers = command->followsAllEarlier && command != list.pending.begin();
    if (!behindOthers && std::ranges::all_of(command->waits, &Event::signalled) &&
        !engineIsHeld(list, *command)) {
      chosen = command;
    }
    if (command->precedesAllLater) break;
  }
  return chosen;
}

void retire(const Command& command) {
  for (Object* used : command.uses) --used->dependents;
}

void runNext(List& list) {
  const auto due = list.pending.front().due;
  if (scheduler.awaited.empty() && steady_clock::now() < due) {
    scheduler.changed.wait_until(driverMutex(), due);
    return;
  }
  const auto chosen = choose(list);
  if (chosen == list.pending.end()) return scheduler.changed.wait(driverMutex());

  const Command command = std::move(*chosen);
  list.pending.erase(chosen);
  if (command.run) command.run();
  retire(command);
  if (command.signals) signal(*command.signals);
  if (list.pending.size() == kListCapacity / 2) scheduler.changed.notify_all();
}

// A list has a thread only while it has commands. It may be destroyed once the lock is released.
void work(List* list) {
  const std::lock_guard lock(driverMutex());
  while (!list->pending.empty()) {
    if (list->context->stopping) {
      std::ranges::for_each(list->pending, retire);
      list->pending.clear();
    } else {
      runNext(*list);
    }
  }
  scheduler.working.erase(list);
  if (list->context->stopping) scheduler.changed.notify_all();
}

}  // namespace

void submit(List& list, Command command) {
  if (list.context->stopping) return;
  command.uses.push_back(&list);
  command.uses.insert(command.uses.end(), command.waits.begin(), command.waits.end());
  if (command.signals) command.uses.push_back(command.signals);
  for (Object* used : command.uses) ++used->dependents;
  command.serial = ++scheduler.lastSerial;
  command.due = steady_clock::now() + kDelay;
  list.pending.push_back(std::move(command));

  if (scheduler.working.insert(&list).second) {
    std::thread(work, &list).detach();
  } else if (!list.inOrder && list.pending.size() <= kReorderWindow) {
    scheduler.changed.notify_all();
  }
  if (list.pending.size() < kListCapacity) return;
  scheduler.changed.wait(driverMutex(), [&] { return list.pending.size() <= kListCapacity / 2; });
}

void signal(Event& event) {
  event.signalled = true;
  event.changed.notify_all();
  if (event.dependents > 0) scheduler.changed.notify_all();
}

void awaitOnHost(Event& event, uint64_t nanoseconds) {
  const auto over = [&] { return event.signalled || event.context->lost; };
  if (over()) return;
  scheduler.awaited.insert(&event);
  scheduler.changed.notify_all();
  constexpr uint64_t kYear = 365 * 24 * 3600 * uint64_t{1'000'000'000};
  event.changed.wait_for(driverMutex(), std::chrono::nanoseconds(std::min(nanoseconds, kYear)),
                         over);
  scheduler.awaited.erase(scheduler.awaited.find(&event));
}

void loseDevice(Context& context) {
  context.stopping = true;
  scheduler.changed.notify_all();
  scheduler.changed.wait(driverMutex(), [&] {
    return std::ranges::count(scheduler.working, &context, &List::context) == 0;
  });
  context.lost = true;
  for (Event* event : scheduler.awaited) event->changed.notify_all();
}

}  // namespace ze_sim
