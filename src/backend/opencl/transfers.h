// Fills and strided copies. OpenCL has no strided copy of pointers, and no fill of mapped buffers,
// so these choose between the driver's commands, a host function and a kernel of our own.
#pragma once

#include "backend/opencl/kernel.h"

namespace chip::backend::opencl {

// Thread-safe.
class Transfers {
 public:
  Transfers(const Context& context, Memory& memory) : context_(context), memory_(memory) {}

  void copy(cl_command_queue queue, const Strided& to, const Strided& from, const Extent& extent);
  void fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern, size_t bytes);

 private:
  struct LazyKernel {
    std::mutex mutex;
    std::unique_ptr<OpenClKernel> kernel;
  };

  bool usesSystemMemory() const { return context_.device().memoryModel == MemoryModel::System; }

  // Runs a kernel whose parameters are all 64-bit integers, on up to `items` threads.
  void run(LazyKernel& lazy, const char* source, cl_command_queue queue, size_t items,
           std::span<const uint64_t> arguments);

  const Context& context_;
  Memory& memory_;
  LazyKernel copyKernel_;
  LazyKernel fillKernel_;
};

}  // namespace chip::backend::opencl
