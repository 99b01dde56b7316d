// Tells the machine code of our kernels from all other code in the process.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace chip::backend::opencl::cpu {

// PoCL makes a library of each kernel. Intel's JIT compiler makes anonymous memory, so those
// kernels are listed, for as long as the result lives.
std::shared_ptr<void> listJitKernel(uintptr_t entry, const std::string& entryPoint);

// These two are for signal handlers, on any thread.
bool isKernelCode(uintptr_t address);
bool isDriverCode(uintptr_t address);

// The function that the driver calls for each block.
struct KernelEntry {
  uintptr_t address;
  std::string entryPoint;
};

// The one that holds the address. It locks and allocates.
std::optional<KernelEntry> kernelEntryOf(uintptr_t address);

}  // namespace chip::backend::opencl::cpu
