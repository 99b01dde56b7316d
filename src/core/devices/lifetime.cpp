#include "core/devices/lifetime.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "core/devices/device_list.h"
#include "core/devices/failures.h"
#include "core/devices/upcalls.h"

namespace chip::core {
namespace {

using Clock = std::chrono::steady_clock;

enum class Stage {
  Running,
  Exiting,     // exit() has begun; everything still works
  LastThread,  // only the exiting thread is admitted, and nothing more is built
  Closed,      // nothing calls a driver
};

std::atomic<Stage> stage = Stage::Running;
std::atomic<uint64_t> exitingThread = 0;

// The number of open CallScopes, sharded by thread to avoid false sharing.
struct alignas(64) Counter {
  std::atomic<int> scopes = 0;
};
std::array<Counter, 64> counters;

Counter& counterOf(const ThreadState& thread) { return counters[thread.number % counters.size()]; }

bool othersAreInCalls() {
  int scopes = 0;
  for (const Counter& counter : counters) scopes += counter.scopes;
  return scopes > thisThread().callDepth;
}

// An endless kernel or host function must not hang the exit, so all the waits share one time limit.
Clock::duration timeBudget = std::chrono::seconds(3);
bool workWasLeftRunning = false;

template <class Condition>
void waitWhile(Condition busy) {
  const Clock::time_point deadline = Clock::now() + timeBudget;
  while (busy() && Clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  timeBudget = deadline - Clock::now();
}

void drainDevices() {
  workWasLeftRunning = false;
  for (Device* device : devicesIfStarted()) {
    const Clock::time_point deadline = Clock::now() + timeBudget;
    try {
      workWasLeftRunning |= !upcall::drainBy(*device, deadline);
    } catch (...) {
      reportException("exit");
    }
    timeBudget = deadline - Clock::now();
  }
}

void advanceTo(Stage next) {
  if (stage >= next) return;
  exitingThread = thisThread().number;
  if (stage == Stage::Running) upcall::stopBackgroundBuilds();
  if (stage < Stage::LastThread) {
    stage = std::min(next, Stage::LastThread);
    if (next != Stage::Exiting) waitWhile(othersAreInCalls);
  }
  drainDevices();
  stage = next;
  if (next == Stage::Closed) waitWhile(othersAreInCalls);
}

void closeRuntime(int status, void*) {
  if (stage == Stage::Closed) return;
  advanceTo(Stage::Closed);
  if (!workWasLeftRunning) return;
  // Intel's CPU driver waits for its queues as it unloads, after the program's destructors.
  log(LogLevel::Info, "exiting while the device is still at work");
  std::thread([status] {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    std::fflush(nullptr);
    _exit(status);
  }).detach();
}

// The main thread's thread-local destructors are the first thing that exit() runs: sooner than
// any handler that a driver registers from a thread of its own, as PoCL does while it compiles.
struct ExitWatch {
  ~ExitWatch() { advanceTo(Stage::Exiting); }
};

__attribute__((constructor)) void watchMainThread() {
  if (syscall(SYS_gettid) != getpid()) return;
  thread_local ExitWatch watch;
}

}  // namespace

CallScope::CallScope(ThreadState& thread, Caller caller) : thread_(thread) {
  ++thread.callDepth;
  ++counterOf(thread).scopes;
  const Stage now = stage;
  admitted_ =
      now < Stage::LastThread ||
      (now == Stage::LastThread && (caller == Caller::Worker || thread.number == exitingThread));
}

CallScope::~CallScope() {
  --thread_.callDepth;
  --counterOf(thread_).scopes;
}

bool processIsExiting() { return stage != Stage::Running; }

void noteDriverStarted() {
  on_exit(closeRuntime, nullptr);
  // A forked child has none of the drivers' threads.
  pthread_atfork(nullptr, nullptr, [] { stage = Stage::Closed; });
}

void noteCompilerUsed() {
  std::atexit([] { advanceTo(Stage::LastThread); });
}

void requireCompiler() {
  if (stage < Stage::LastThread) return;
  refuse(hipErrorDeinitialized, "a kernel cannot be built this late in the process's exit",
         thisThread().number == exitingThread ? LogLevel::Error : LogLevel::Info);
}

}  // namespace chip::core
