#include "core/launch/pinned_targets.h"

#include "core/checker/host_pointers.h"
#include "core/kernels/services.h"
#include "core/memory/allocation.h"
#include "core/memory/mirror.h"

namespace chip::core {

void PinnedTargets::find(Device& device, const code::KernelDescription& kernel,
                         void* const* arguments) {
  for (size_t index = 0; index < kernel.atomicPointers.size(); ++index) {
    const AllocationPtr allocation =
        findAllocation(core::valueOf(kernel.atomicPointers[index], arguments));
    if (!allocation || allocation->kind != backend::MemoryKind::Host) continue;
    ranges_.resize(kernel.atomicPointers.size());
    const char* start = allocation->mirror
                            ? allocation->mirror->addressFor(device, allocation->start)
                            : allocation->start;
    // A narrow atomic accesses the whole word that holds it.
    const size_t before = reinterpret_cast<uintptr_t>(start) % sizeof(uint32_t);
    ranges_[index] = {start - before, allocation->bytes + before};
    lock_ = servicesOf(device).atomicLock();
  }
}

const void* PinnedTargets::valueOf(const code::Parameter& parameter) const {
  using Source = code::Parameter::Source;
  if (parameter.source == Source::AtomicLock) return &lock_;
  const Range& range = ranges_[parameter.argument];
  if (parameter.source == Source::PinnedStart) return &range.start;
  return &range.bytes;
}

}  // namespace chip::core
