// An OpenCL context on one device.
#pragma once

#include <mutex>
#include <vector>

#include "backend/backend.h"
#include "backend/opencl/cpu/kernel_signals.h"
#include "backend/opencl/description.h"
#include "backend/opencl/first_launches.h"
#include "support/process_state.h"

namespace chip::backend::opencl {

class Context {
 public:
  // Makes a context, unless it is given one of the program's.
  Context(Description description, cl_context adopted);

  const Description& device() const { return description_; }
  const Api& api() const { return description_.platform.api; }
  cl_context get() const { return context_.get(); }
  FirstLaunches& firstLaunches() const { return firstLaunches_; }
  cpu::KernelFaults& kernelFaults() const { return kernelFaults_; }

  // Makes a call that waits for commands, and throws if any command has failed.
  template <class Wait>
  void await(const char* call, Wait wait) const {
    const auto checked = [&] { check(wait(), call, Failure::DeviceLost); };
    description_.quirks.waitersRunKernels ? callDriver(checked) : checked();
    if (description_.runsKernelsInProcess()) kernelFaults_.check();
    firstLaunches_.check();
  }

  // Throws if the driver lacks it.
  template <class Function>
  Function extension(const char* name) const {
    return reinterpret_cast<Function>(addressOfExtension(name));
  }

  Owned<cl_command_queue> makeQueue(Priority priority, bool profiling) const;
  // Keeps an idle queue, of normal priority and without profiling, for makeQueue to give again.
  void recycle(Owned<cl_command_queue> queue) const;

 private:
  void* addressOfExtension(const char* name) const;

  Description description_;
  Owned<cl_context> context_;
  mutable FirstLaunches firstLaunches_{api()};
  mutable cpu::KernelFaults kernelFaults_;
  mutable std::mutex sparesMutex_;
  mutable std::vector<Owned<cl_command_queue>> spareQueues_;
};

}  // namespace chip::backend::opencl
