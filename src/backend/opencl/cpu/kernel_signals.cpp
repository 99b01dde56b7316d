#include "backend/opencl/cpu/kernel_signals.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>
#include <utility>

#include "backend/opencl/cpu/kernel_code.h"
#include "backend/opencl/cpu/machine_code.h"
#include "backend/opencl/cpu/progress_watch.h"
#include "support/error.h"
#include "support/fatal_signals.h"
#include "support/text.h"

namespace chip::backend::opencl::cpu {

struct FaultRecord {
  // Returns whether this is the first fault since the last recovery.
  bool note(const siginfo_t& signal, const std::string& entryPoint) {
    if (isStopping) return false;
    constexpr size_t kPrefix = std::string_view("hip_").size();
    // A general protection fault, as of a non-canonical address, comes without one.
    address = reinterpret_cast<uintptr_t>(signal.si_addr);
    text = concat("illegal memory access in the kernel ",
                  demangled(entryPoint.substr(std::min(kPrefix, entryPoint.size()))),
                  signal.si_code == SI_KERNEL ? "" : concat(", at 0x", std::hex, address),
                  "\n  CHIP_CHECK=memory finds the source line");
    isStopping = true;
    ++KernelFaults::count_;
    return true;
  }

  std::mutex mutex;
  std::atomic<bool> isStopping = false;
  uintptr_t address = 0;
  std::string text;
};

namespace {

FaultRecord& record() {
  static auto* const one = new FaultRecord;
  return *one;
}

// Its address marks the signals that are ours.
std::atomic<void (*)()> currentYield = nullptr;

// A thread that is in a kernel holds no lock, so its handler may lock and allocate.
bool endKernel(ucontext_t& context, const siginfo_t* fault) {
  const std::optional<uintptr_t> inside = returnFromKernel(context);
  if (!inside) return false;
  const std::optional<KernelEntry> entry = kernelEntryOf(*inside);
  std::unique_lock lock(record().mutex);
  const bool isFirst = fault && record().note(*fault, entry ? entry->entryPoint : "");
  if (entry && record().isStopping) disableFunction(entry->address);
  lock.unlock();
  if (isFirst) watchAllQueues();
  return true;
}

// Odd while pages are being replaced.
std::atomic<uint64_t> pageMoves = 0;

// The signal may arrive after the move has ended, so each thread retries once for each move.
bool retriesAfterMove(const siginfo_t& signal) {
  if (signal.si_signo != SIGSEGV || signal.si_code != SEGV_ACCERR || pageMoves == 0) return false;
  thread_local uint64_t retriedAfter = 0;
  uint64_t moves = 0;
  while ((moves = pageMoves) % 2 != 0) std::this_thread::yield();
  return std::exchange(retriedAfter, moves) != moves;
}

// Intel's driver restores MXCSR after a kernel from a thread-local copy. That is still zero if a
// suspended kernel has resumed on a thread that never started one, which unmasks every exception.
bool masksExceptionsAgain(const siginfo_t& signal, ucontext_t& context) {
  constexpr uint32_t kAllMasks = 0x1f80;
  uint32_t& mxcsr = context.uc_mcontext.fpregs->mxcsr;
  if (signal.si_code == FPE_INTDIV || (mxcsr & kAllMasks) != 0) return false;
  mxcsr |= kAllMasks;
  return true;
}

bool rescue(const siginfo_t& signal, ucontext_t& context) {
  const auto isInKernel = [&] { return isKernelCode(context.uc_mcontext.gregs[REG_RIP]); };
  if (signal.si_signo == kInterruptSignal) {
    if (signal.si_code != SI_QUEUE || signal.si_ptr != &currentYield) return false;
    if (!isInKernel()) return true;
    if (record().isStopping) {
      endKernel(context, nullptr);
    } else if (const auto yield = currentYield.load()) {
      yield();
      sigaltstack(nullptr, &context.uc_stack);  // it may have resumed on another thread
    }
    return true;
  }
  const bool wasSent = signal.si_code <= 0;
  if (wasSent) return false;
  if (retriesAfterMove(signal)) return true;
  if (signal.si_signo == SIGFPE)
    return masksExceptionsAgain(signal, context) || (isInKernel() && skipDivision(context));
  return (signal.si_signo == SIGSEGV || signal.si_signo == SIGBUS) && endKernel(context, &signal);
}

// A signal would cut short the system call of a thread that sleeps.
bool isRunning(const std::filesystem::path& task) {
  std::string status;
  std::getline(std::ifstream(task / "stat"), status);
  const size_t nameEnd = status.rfind(')');
  return nameEnd != status.npos && status.compare(nameEnd, 3, ") R") == 0;
}

}  // namespace

void handleKernelSignals() {
  record();
  rescueSignalsWith(rescue);
}

void replacePages(void* start, size_t bytes, const std::function<void()>& replace) {
  static std::mutex oneAtATime;
  const std::lock_guard lock(oneAtATime);
  handleKernelSignals();
  ++pageMoves;
  const std::shared_ptr<void> release(start, [&](void*) {
    mprotect(start, bytes, PROT_READ | PROT_WRITE);
    ++pageMoves;
  });
  mprotect(start, bytes, PROT_READ);
  replace();
}

void KernelFaults::recover() {
  const std::lock_guard lock(record().mutex);
  record().isStopping = false;
  forgiven_ = count_.load();
  enableFunctionsWhere([](uintptr_t address) {
    const std::optional<KernelEntry> entry = kernelEntryOf(address);
    return entry && entry->address == address;
  });
}

bool KernelFaults::areStoppingKernels() { return record().isStopping; }

uintptr_t KernelFaults::lastAddress() {
  const std::lock_guard lock(record().mutex);
  return record().address;
}

void KernelFaults::report() {
  const std::lock_guard lock(record().mutex);
  throw Error(Failure::IllegalAddress, record().text);
}

void interruptKernels(void (*yield)()) {
  currentYield = yield;
  siginfo_t signal{};
  signal.si_signo = kInterruptSignal;
  signal.si_code = SI_QUEUE;
  signal.si_pid = getpid();
  signal.si_ptr = &currentYield;
  std::error_code unreadable;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task", unreadable)) {
    const int thread = std::stoi(task.path().filename());
    if (thread != syscall(SYS_gettid) && isRunning(task))
      syscall(SYS_rt_tgsigqueueinfo, getpid(), thread, kInterruptSignal, &signal);
  }
}

}  // namespace chip::backend::opencl::cpu
