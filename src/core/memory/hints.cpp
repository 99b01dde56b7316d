#include "core/memory/hints.h"

#include "core/devices/device_list.h"
#include "core/memory/allocation.h"
#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

struct ManagedRange {
  ManagedRange(const void* start, size_t bytes) : allocation(findAllocation(start)) {
    require(allocation && allocation->advice && bytes > 0 && allocation->holds(start, bytes));
    offset = static_cast<const char*>(start) - allocation->start;
  }

  void tellDriver(Stream& stream, backend::Hint hint, size_t bytes) const {
    Device& owner = *allocation->device;
    if (&stream.device() != &owner || !owner.info().takesMemoryHints) return;
    stream.submit(
        [&](backend::Queue& queue) { queue.hint(hint, allocation->start + offset, bytes); });
    stream.keepUntilDone(std::make_shared<AllocationPtr>(allocation));
  }

  AllocationPtr allocation;
  size_t offset;
};

// A device that reaches ordinary memory takes hints about it too.
bool isReachablePageable(const void* start, size_t bytes) {
  return start && bytes && !findAllocation(start) && currentDevice().info().reachesPageableMemory;
}

void checkLocation(int device) {
  if (device != hipCpuDeviceId) deviceAt(device);
}

}  // namespace

Advice::Hints hintsFor(const void* start, size_t bytes, bool onlyCoherency) {
  const AllocationPtr allocation = findAllocation(start);
  if (onlyCoherency && allocation && !allocation->advice) {
    require(bytes > 0 && allocation->holds(start, bytes));
    return {.coarseGrained = allocation->kind == backend::MemoryKind::Device
                                 ? allocation->flags != hipDeviceMallocFinegrained &&
                                       allocation->flags != hipMallocSignalMemory
                                 : (allocation->flags & hipHostMallocNonCoherent) != 0};
  }
  const ManagedRange range(start, bytes);
  return range.allocation->advice->common(range.offset, bytes);
}

void prefetch(Stream& stream, const void* start, size_t bytes, int device) {
  checkLocation(device);
  if (isReachablePageable(start, bytes)) return;
  const ManagedRange range(start, bytes);
  range.allocation->advice->notePrefetch(range.offset, bytes, device);
  if (stream.isCapturing) return;
  if (device == hipCpuDeviceId) range.tellDriver(stream, backend::Hint::PrefetchToHost, bytes);
  if (device == stream.device().ordinal())
    range.tellDriver(stream, backend::Hint::PrefetchToDevice, bytes);
}

void advise(const void* start, size_t bytes, hipMemoryAdvise advice, int device) {
  if (advice == hipMemAdviseSetPreferredLocation || advice == hipMemAdviseSetAccessedBy ||
      advice == hipMemAdviseUnsetAccessedBy)
    checkLocation(device);
  if (isReachablePageable(start, bytes)) return Advice().advise(0, bytes, advice, device);
  const ManagedRange range(start, bytes);
  range.allocation->advice->advise(range.offset, bytes, advice, device);
  const bool sets = advice == hipMemAdviseSetPreferredLocation;
  if (!sets && advice != hipMemAdviseUnsetPreferredLocation) return;
  Device& owner = *range.allocation->device;
  if (!owner.info().takesMemoryHints) return;
  const bool prefersOwner = sets && device == owner.ordinal();
  range.tellDriver(streamsOf(owner).internal(),
                   prefersOwner ? backend::Hint::PreferDevice : backend::Hint::PreferNeither,
                   bytes);
}

void checkAttachable(const void* start, size_t bytes) {
  if (isReachablePageable(start, bytes)) return;
  const AllocationPtr allocation = ManagedRange(start, 1).allocation;
  require(bytes == 0 || bytes == allocation->bytes);
}

}  // namespace chip::core
