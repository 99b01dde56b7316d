// The pinned allocations that a launch makes atomic accesses to, on a device that cannot. Its
// kernel then takes a lock for those: see code::Variant::locksPinnedAtomics.
#pragma once

#include "core/kernels/function.h"

namespace chip::core {

class PinnedTargets {
 public:
  PinnedTargets(Device& device, const Function& function, void* const* arguments) {
    if (!device.info().hasPinnedAtomics) find(device, function.description(), arguments);
  }

  bool any() const { return lock_ != nullptr; }
  // For the parameters that such a variant adds.
  const void* valueOf(const code::Parameter& parameter) const;

 private:
  struct Range {
    const void* start;
    uint64_t bytes;
  };

  void find(Device& device, const code::KernelDescription& kernel, void* const* arguments);

  const void* lock_ = nullptr;
  std::vector<Range> ranges_;  // one for each of the kernel's atomicPointers
};

}  // namespace chip::core
