// A CPU runs kernels in this process, so their faults are signals. A bad access ends the kernel
// and is reported by the next wait; a division by zero gives some value, as on a GPU.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

namespace chip::backend::opencl::cpu {

// Call it after each build, as a driver's compiler installs handlers of its own.
void handleKernelSignals();

// Runs `replace`, which maps a copy of the pages in their place. A thread that writes to them
// meanwhile is held until it returns.
void replacePages(void* start, size_t bytes, const std::function<void()>& replace);

// One device's view of the faults. All CPU devices share the threads, and so fail together.
class KernelFaults {
 public:
  // Throws Failure::IllegalAddress from a fault until recover().
  void check() const {
    if (count_ != forgiven_) report();
  }
  // The device is idle.
  void recover();

  // From a fault until a recovery, an interrupted kernel is ended.
  static bool areStoppingKernels();
  static uintptr_t lastAddress();

 private:
  friend struct FaultRecord;
  [[noreturn]] static void report();

  inline static std::atomic<uint64_t> count_ = 0;
  std::atomic<uint64_t> forgiven_ = count_ - areStoppingKernels();
};

// Interrupts the threads that are running. One that is in a kernel ends it, after a fault, and
// otherwise calls `yield`, if that is not null.
void interruptKernels(void (*yield)());

}  // namespace chip::backend::opencl::cpu
