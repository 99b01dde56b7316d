// Runs commands late, and in the least helpful order that their dependencies allow.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <set>
#include <vector>

#include "ze_sim/events.h"

namespace ze_sim {

struct Command {
  // Called with the driver's lock, which it releases for anything slow.
  std::function<void()> run;
  std::vector<Object*> uses;  // with those below
  std::vector<Signal*> waits;
  Signal* signals = nullptr;
  bool followsAllEarlier = false;
  bool precedesAllLater = false;

  // A kernel with indirect access to shared memory.
  bool migratesAll = false;

  // Set on submission.
  std::vector<void*> migrated;  // the handles of allocations that it does not use
  uint64_t serial = 0;
  std::chrono::steady_clock::time_point due;
};

// What feeds commands to an engine: an immediate list, or a queue.
struct Ring : Object {
  uint32_t device = 0;
  uint32_t ordinal = 0;
  uint32_t engine = 0;
  bool inOrder = false;
  std::deque<Command> pending;
};

struct List : Ring {
  static constexpr const char* kKind = "command list";
  bool isImmediate = false;
  bool migratesAll = false;  // Intel's driver never clears this once a command has set it
  // Otherwise, it keeps its commands for a queue.
  bool isClosed = false;
  std::vector<Command> kept;
  std::set<const void*> usedByKept;  // handles
};

// All of these need the driver's lock.

void submit(Ring& ring, Command command);
ze_result_t resetOnHost(Signal& signal);
// Returns when it is signalled, the time is up, or the device is lost.
ze_result_t awaitOnHost(Signal& signal, uint64_t nanoseconds);
// Drops the context's commands, once those that have started are over.
void loseDevice(Context& context);
// Runs no more commands, and says so only when it is asked, or in a long wait.
void hang(Context& context);
// Returns whether there was one, and loses that device.
bool noticeHang();

}  // namespace ze_sim
