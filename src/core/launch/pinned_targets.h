// Where a launch's atomics may reach pinned memory, on a device that has none there. Its kernel
// then takes a lock for those: see code::Variant::pinnedRanges.
#pragma once

#include "core/kernels/function.h"

namespace chip::core {

class PinnedTargets {
 public:
  struct Range {
    const char* start = nullptr;
    uint64_t bytes = 0;
  };

  PinnedTargets(Device& device, const Function& function, void* const* arguments) {
    if (!device.info().hasPinnedAtomics) find(device, function.description(), arguments);
  }

  uint32_t count() const { return ranges_.size(); }
  // For the parameters that such a variant adds.
  const void* valueOf(const code::Parameter& parameter) const;

 private:
  void find(Device& device, const code::KernelDescription& kernel, void* const* arguments);

  const void* lock_ = nullptr;
  std::vector<Range> ranges_;
};

}  // namespace chip::core
