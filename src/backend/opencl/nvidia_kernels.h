// The kernels that stand in for calls that NVIDIA's driver lacks, or makes slowly.
#pragma once

#include "backend/opencl/context.h"

namespace chip::backend::opencl {

// Thread-safe. Make it at once, as a build waits for the kernels that are running.
class NvidiaKernels {
 public:
  explicit NvidiaKernels(const Context& context);

  // Writes the buffer's address to `result`. The launch commits the buffer's memory, or fails.
  cl_int reportAddress(cl_command_queue queue, cl_mem buffer, void** result);
  // For a short copy within the device. Returns false if it leaves the copy to the driver.
  bool tryToCopy(cl_command_queue queue, void* to, const void* from, size_t bytes);

 private:
  struct Helper {
    Owned<cl_kernel> kernel;
    std::mutex mutex;
  };

  Helper make(const char* name) const;
  // Each argument has eight bytes. The caller holds the helper's lock.
  cl_int launch(Helper& helper, cl_command_queue queue, size_t blocks, size_t threads,
                std::initializer_list<const void*> arguments) const;

  const Api& api_;
  const Owned<cl_program> program_;
  Helper report_ = make("report");
  Helper copy_ = make("copy");
};

}  // namespace chip::backend::opencl
