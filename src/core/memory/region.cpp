#include "core/memory/region.h"

#include "core/devices/device_list.h"
#include "core/memory/device_allocator.h"
#include "core/memory/mirror.h"

namespace chip::core {

namespace {

// Mappings of virtual memory that lie end to end count as one allocation.
bool isMappedThroughout(AllocationPtr part, const char* end) {
  for (; part && part->origin == Allocation::Origin::Mapped;
       part = findAllocation(part->start + part->bytes)) {
    if (end <= part->start + part->bytes) return true;
  }
  return false;
}

}  // namespace

size_t checkedOffset(size_t a, size_t b, size_t c) {
  size_t result = 0;
  require(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, c, &result));
  return result;
}

Region Region::find(const backend::Strided& side, const Extent& extent) {
  require(side.start);
  Region region = pageable(side.start);
  region.rowPitch = extent.rows > 1 && side.rowPitch ? side.rowPitch : extent.rowBytes;
  region.slicePitch = extent.slices > 1 && side.slicePitch
                          ? side.slicePitch
                          : checkedOffset(region.rowPitch, extent.rows);
  const size_t span =
      checkedOffset(extent.slices - 1, region.slicePitch,
                    checkedOffset(extent.rows - 1, region.rowPitch, extent.rowBytes));
  require(span <= PTRDIFF_MAX);

  const AllocationPtr allocation = findAllocation(side.start);
  if (!allocation) {
    for (const Device* device : devices()) {
      if (allocatorOf(*device).reserves(side.start))
        refuse(hipErrorInvalidValue,
               concat(side.start, " was freed, or is past the end of an allocation"));
    }
    return region;
  }
  const bool fits = allocation->holds(side.start, span);
  if (allocation->origin == Allocation::Origin::Registered) {
    // The program's memory may well go on past the part that it registered.
    if (fits) region.kind = Kind::Registered;
    return region;
  }
  if (!fits && !isMappedThroughout(allocation, region.start + span)) {
    refuse(hipErrorInvalidValue,
           concat(span, " bytes at ", side.start, " leave the ", allocation->bytes,
                  "-byte allocation at ", static_cast<void*>(allocation->start)));
  }
  // Treated as device memory: a host-side copy would migrate the whole allocation away from other
  // streams' kernels.
  const bool migrates = allocation->kind == backend::MemoryKind::Shared &&
                        allocation->device->info().migratesWholeAllocations;
  region.kind =
      allocation->kind == backend::MemoryKind::Device || migrates ? Kind::Device : Kind::Host;
  region.owner = allocation->device;
  return region;
}

bool Region::isNativeTo(Device& device) const {
  if (!isOnDevice() && device.info().reachesPageableMemory) return true;
  return owner && device.reaches(*owner, isOnDevice() ? backend::MemoryKind::Device
                                                      : backend::MemoryKind::Host);
}

Region Region::current() const {
  Region region = *this;
  const AllocationPtr allocation = kind == Kind::Registered ? findAllocation(start) : nullptr;
  if (allocation && allocation->mirror) region.start = allocation->mirror->addressForCopy(start);
  return region;
}

Region Region::at(size_t x, size_t y, size_t z) const {
  Region moved = *this;
  moved.start += z * slicePitch + y * rowPitch + x;
  return moved;
}

bool Region::isPacked(const Extent& extent) const {
  return (extent.rows == 1 || rowPitch == extent.rowBytes) &&
         (extent.slices == 1 || slicePitch == extent.rowBytes * extent.rows);
}

}  // namespace chip::core
