#include "support/process_state.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <exception>
#include <mutex>
#include <utility>

#include "support/descriptor.h"
#include "support/fatal_signals.h"

namespace chip {
namespace {

// Drivers are written for the usual 8 MiB.
constexpr size_t kEnoughStackBytes = size_t{6} << 20;
constexpr size_t kLargeStackBytes = size_t{16} << 20;

constexpr int kKernelSignals[] = {SIGSEGV, SIGBUS, SIGFPE, kInterruptSignal};

// Looked up once for each thread.
struct ThreadFacts {
  ThreadFacts() {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &stackEnd, &stackBytes);
      pthread_attr_destroy(&attributes);
    }
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    blocksKernelSignals = std::ranges::any_of(
        kKernelSignals, [&](int number) { return sigismember(&blocked, number) == 1; });
  }

  // Not on a fiber's stack, whose size is unknown.
  bool hasEnoughStack() const {
    const size_t left = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) -
                        reinterpret_cast<uintptr_t>(stackEnd);
    return left >= kEnoughStackBytes && left <= stackBytes;
  }

  void* stackEnd = nullptr;
  size_t stackBytes = 0;
  bool blocksKernelSignals = false;
};

class KernelSignalsUnblocked {
 public:
  KernelSignalsUnblocked() {
    sigset_t wanted;
    sigemptyset(&wanted);
    for (const int number : kKernelSignals) sigaddset(&wanted, number);
    pthread_sigmask(SIG_UNBLOCK, &wanted, &before_);
  }
  ~KernelSignalsUnblocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_;
};

// New threads get the stack limit as their size, or 2 MiB if there is no limit.
class LargeThreadStacks {
 public:
  LargeThreadStacks() {
    const std::lock_guard lock(mutex_);
    if (users_++ == 0) before_ = changeDefault([](size_t now) { return atLeastLarge(now); });
  }
  ~LargeThreadStacks() {
    const std::lock_guard lock(mutex_);
    if (--users_ == 0) changeDefault([](size_t) { return before_; });
  }

 private:
  static size_t atLeastLarge(size_t bytes) { return std::max(bytes, kLargeStackBytes); }

  // Gives the size that it replaces.
  static size_t changeDefault(size_t (*choose)(size_t)) {
    pthread_attr_t attributes;
    size_t bytes = 0;
    if (pthread_getattr_default_np(&attributes) != 0) return bytes;
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_setstacksize(&attributes, choose(bytes));
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    return bytes;
  }

  inline static std::mutex mutex_;
  inline static int users_ = 0;
  inline static size_t before_ = 0;
};

// A driver's file must not get one of these numbers, or the program's output would go into it.
// Each stand-in is opened the wrong way, so that using it still fails with EBADF.
void occupyClosedStandardDescriptors() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(number, F_GETFD) != -1) continue;
    const int standIn = open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    if (standIn > STDERR_FILENO) close(standIn);
  }
}

class SpareStack {
 public:
  SpareStack()
      : pages_(mmap(nullptr, kLargeStackBytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0)) {
    if (pages_ == MAP_FAILED) failSystemCall("mmap");
    mprotect(pages_, getpagesize(), PROT_NONE);
  }
  ~SpareStack() { munmap(pages_, kLargeStackBytes); }

  void run(const std::function<void()>& work) {
    work_ = &work;
    ucontext_t caller, callee;
    getcontext(&callee);
    callee.uc_stack = {.ss_sp = pages_, .ss_size = kLargeStackBytes};
    callee.uc_link = &caller;
    makecontext(&callee, reinterpret_cast<void (*)()>(enter), 1, this);
    swapcontext(&caller, &callee);
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  static void enter(SpareStack* stack) {
    try {
      (*stack->work_)();
    } catch (...) {
      stack->thrown_ = std::current_exception();
    }
  }

  void* const pages_;
  const std::function<void()>* work_ = nullptr;
  std::exception_ptr thrown_;
};

}  // namespace

void onSpareStack(const std::function<void()>& work) { SpareStack().run(work); }

void callDriver(const std::function<void()>& work) {
  thread_local const ThreadFacts facts;
  const auto withStack = [&] { facts.hasEnoughStack() ? work() : onSpareStack(work); };
  if (!facts.blocksKernelSignals) return withStack();
  const KernelSignalsUnblocked unblocked;
  withStack();
}

void startDriver(const std::function<void()>& work) {
  occupyClosedStandardDescriptors();
  const LargeThreadStacks stacks;
  const KernelSignalsUnblocked unblocked;
  callDriver(work);
}

}  // namespace chip
