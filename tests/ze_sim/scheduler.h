// Runs commands late, and in the least helpful order that their dependencies allow.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <vector>

#include "ze_sim/events.h"

namespace ze_sim {

struct Command {
  // Called with the driver's lock, which it releases for anything slow.
  std::function<void()> run;
  std::vector<Object*> uses;
  std::vector<Event*> waits;
  Event* signals = nullptr;
  bool followsAllEarlier = false;
  bool precedesAllLater = false;

  // Set on submission.
  uint64_t serial = 0;
  std::chrono::steady_clock::time_point due;
};

struct List : Object {
  static constexpr const char* kKind = "command list";
  uint32_t device;
  uint32_t ordinal;
  uint32_t engine;
  bool inOrder;
  std::deque<Command> pending;
};

// All of these need the driver's lock.

void submit(List& list, Command command);
void signal(Event& event);
// Returns when the event is signalled, the time is up, or the device is lost.
void awaitOnHost(Event& event, uint64_t nanoseconds);
// Drops the context's commands, once those that have started are over.
void loseDevice(Context& context);

}  // namespace ze_sim
