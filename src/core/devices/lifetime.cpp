#include "core/devices/lifetime.h"

#include <linux/membarrier.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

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

template <class Predicate>
bool anyOtherThread(Predicate matches) {
  for (const CallDepth* depth = CallDepth::first(); depth; depth = depth->next) {
    if (depth != &thisThread().depth && depth->isTaken && matches(*depth)) return true;
  }
  return false;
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

// Follows a change of stage. A call has no fence between counting itself and reading the stage, so
// this first has the kernel run one in every other thread.
void awaitOthersCalls() {
  if (!anyOtherThread([](const CallDepth&) { return true; })) return;
  syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0);
  waitWhile([] { return anyOtherThread([](const CallDepth& depth) { return depth.calls > 0; }); });
}

void addToDepth(ThreadState& thread, int change) {
  std::atomic<int>& calls = thread.depth.calls;
  calls.store(calls.load(std::memory_order_relaxed) + change, std::memory_order_release);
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
    if (next != Stage::Exiting) awaitOthersCalls();
  }
  drainDevices();
  stage = next;
  if (next == Stage::Closed) awaitOthersCalls();
}

void closeRuntime(int status, void*) {
  advanceTo(Stage::Closed);
  if (!std::exchange(workWasLeftRunning, false)) return;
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

// Registering takes milliseconds once the process has a second thread.
__attribute__((constructor)) void registerForFences() {
  syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0);
}

__attribute__((constructor)) void watchMainThread() {
  if (syscall(SYS_gettid) != getpid()) return;
  thread_local ExitWatch watch;
}

}  // namespace

CallScope::CallScope(ThreadState& thread, Caller caller) : thread_(thread) {
  addToDepth(thread, 1);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  const Stage now = stage;
  admitted_ =
      now < Stage::LastThread ||
      (now == Stage::LastThread && (caller == Caller::Worker || thread.number == exitingThread));
}

CallScope::~CallScope() { addToDepth(thread_, -1); }

bool processIsExiting() { return stage != Stage::Running; }

void noteDriverStarted() {
  on_exit(closeRuntime, nullptr);
  // A forked child has none of the drivers' threads, so the work that it inherits never ends.
  pthread_atfork(nullptr, nullptr, [] {
    stage = Stage::Closed;
    workWasLeftRunning = std::ranges::any_of(devicesIfStarted(), [](Device* device) {
      return device->isOpen() && device->isHost() && upcall::mayHaveWork(*device);
    });
  });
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
