#include "core/launch/pinned_targets.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/base/guarded.h"
#include "core/checker/host_pointers.h"
#include "core/kernels/services.h"
#include "core/memory/allocation.h"
#include "core/memory/mirror.h"

namespace chip::core {
namespace {

using Range = PinnedTargets::Range;

// Each costs a comparison at every atomic access.
constexpr size_t kMostRanges = 16;

void extend(Range& range, const char* end) { range.bytes = end - range.start; }

// Other memory that a range takes in is slower but still right, as every kernel gets the same
// ranges.
void joinNearest(std::vector<Range>& ranges) {
  const auto gapAfter = [](const Range& range) {
    return (&range + 1)->start - range.start - range.bytes;
  };
  const auto first = std::ranges::min_element(ranges.begin(), ranges.end() - 1, {}, gapAfter);
  extend(*first, first[1].start + first[1].bytes);
  ranges.erase(first + 1);
}

// One for each run of pinned allocations with no other between them.
std::vector<Range> findRanges() {
  std::vector<Range> ranges;
  bool isInRun = false;
  for (const AllocationPtr& allocation : allAllocations()) {
    const bool wasInRun = std::exchange(isInRun, allocation->kind == backend::MemoryKind::Host);
    if (!isInRun) continue;
    // A narrow atomic accesses the whole word that holds it.
    const size_t before = reinterpret_cast<uintptr_t>(allocation->start) % sizeof(uint32_t);
    if (!wasInRun) ranges.push_back({allocation->start - before});
    extend(ranges.back(), allocation->start + allocation->bytes);
    if (ranges.size() > kMostRanges) joinNearest(ranges);
  }
  return ranges;
}

struct KnownRanges {
  uint64_t version = 0;
  std::vector<Range> ranges;
};

std::vector<Range> currentRanges() {
  const auto known = lockGlobal<KnownRanges>();
  if (const uint64_t version = pinnedLayoutVersion(); version != known->version) {
    known->ranges = findRanges();
    known->version = version;
  }
  return known->ranges;
}

}  // namespace

void PinnedTargets::find(Device& device, const code::KernelDescription& kernel,
                         void* const* arguments) {
  if (pinnedLayoutVersion() == 0 || (kernel.atomicPointers.empty() && !kernel.hasUntracedAtomics))
    return;
  bool mayBePinned = kernel.hasUntracedAtomics;
  for (const code::FollowedPointer& pointer : kernel.atomicPointers) {
    const void* address = core::valueOf(pointer, arguments);
    const AllocationPtr allocation = findAllocation(address);
    mayBePinned |= address && !allocation;  // such as `array - 1`
    // The copy that stands in for registered memory must be among the ranges.
    if (allocation && allocation->mirror) allocation->mirror->addressFor(device, address);
  }
  std::vector<Range> ranges = currentRanges();
  for (const code::FollowedPointer& pointer : kernel.atomicPointers) {
    const auto* address = static_cast<const char*>(core::valueOf(pointer, arguments));
    mayBePinned |= std::ranges::any_of(ranges, [&](const Range& range) {
      return static_cast<uint64_t>(address - range.start) < range.bytes;
    });
  }
  if (!mayBePinned || ranges.empty()) return;
  ranges_ = std::move(ranges);
  ranges_.resize(std::bit_ceil(ranges_.size()));  // so that there are few variants
  lock_ = servicesOf(device).atomicLock();
}

const void* PinnedTargets::valueOf(const code::Parameter& parameter) const {
  using Source = code::Parameter::Source;
  if (parameter.source == Source::AtomicLock) return &lock_;
  const Range& range = ranges_[parameter.argument];
  if (parameter.source == Source::PinnedStart) return &range.start;
  return &range.bytes;
}

}  // namespace chip::core
