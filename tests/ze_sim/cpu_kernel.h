// Runs a GPU's kernel on a CPU device.
//
// On a GPU, the sub-groups of a block make progress independently, local arrays need no stack, and
// deep call trees build quickly. A kernel that needs any of that goes through chip-jit's CPU
// pipeline. Any other goes to the driver as it is.
#pragma once

#include <map>
#include <mutex>

#include "backend/backend.h"
#include "core/kernels/scratch.h"
#include "ze_sim/kernel_facts.h"

namespace ze_sim {

// Thread-safe. Failures throw chip::Error.
class CpuKernel {
 public:
  CpuKernel(chip::backend::Device& device, std::string_view module, KernelCode code);

  chip::backend::KernelInfo info() const;
  const chip::code::Signature& signature() const { return code_.signature; }

  // `faults` counts those so far, each of which may have left scratch memory taken.
  void launch(chip::backend::Queue& queue, const chip::backend::Launch& launch, uint64_t faults);

 private:
  struct Vectorised {
    std::unique_ptr<chip::backend::Kernel> kernel;
    std::optional<chip::core::Scratch> scratch;
  };

  bool driverCanRun(uint32_t threads, const chip::code::BlockClass& blocks) const;
  const Vectorised& vectorisedFor(const chip::code::Target& target);

  chip::backend::Device& device_;
  const std::string module_;
  const KernelCode code_;
  const bool mayWait_;
  const std::unique_ptr<chip::backend::Kernel> plain_;
  std::mutex mutex_;
  std::map<size_t, Vectorised> vectorised_;  // by class of block
};

}  // namespace ze_sim
