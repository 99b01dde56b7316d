#include "core/memory/memory_map.h"

#include <deque>

#include "core/devices/device.h"
#include "core/memory/exposed_memory.h"
#include "core/memory/graph_memory.h"

namespace chip::core {
namespace {

using backend::MemoryKind;
using Origin = Allocation::Origin;

constexpr size_t kMostFreedRemembered = 16384;
constexpr size_t kMostBytesHeld = size_t{1} << 30;

struct Ledger {
  struct Freed {
    MemoryRange range;
    AllocationPtr held;
  };

  // The caller destroys the result after unlocking, as that may call a driver.
  AllocationPtr letGo(Freed& entry) {
    if (entry.held) count(*entry.held, -1);
    return std::move(entry.held);
  }

  void count(const Allocation& allocation, int sign) {
    heldBytes += sign * sizeOf(allocation.block);
    if (allocation.kind == MemoryKind::Device)
      heldOnDevice[allocation.device] += sign * sizeOf(allocation.block);
  }

  std::atomic<uint64_t> version = 1;
  std::mutex mutex;
  std::set<const MemoryRange*> exposed;
  std::deque<Freed> freed;  // oldest first
  size_t heldBytes = 0;
  std::map<const Device*, size_t> heldOnDevice;
};

const char* nounFor(const Allocation& allocation) {
  if (allocation.origin == Origin::Registered) return "registered range";
  if (allocation.origin == Origin::Array) return "array";
  if (allocation.kind == MemoryKind::Device) return "device allocation";
  return allocation.kind == MemoryKind::Host ? "pinned allocation" : "managed allocation";
}

MemoryRange rangeOf(const Allocation& allocation) {
  return {.start = reinterpret_cast<uintptr_t>(allocation.start),
          .bytes = allocation.bytes,
          .noun = nounFor(allocation),
          .owner = allocation.device,
          .isRegistered = allocation.origin == Origin::Registered};
}

}  // namespace

MemoryMap MemoryMap::of(Device& device) {
  auto& ledger = immortal<Ledger>();
  MemoryMap map{.version = ledger.version};
  std::unique_lock lock(ledger.mutex);
  for (const MemoryRange* range : ledger.exposed)
    if (range->owner == &device) map.ranges.push_back(*range);
  lock.unlock();

  const Allocation* previous = nullptr;
  const std::vector<AllocationPtr> allocations = allAllocations();
  for (const AllocationPtr& allocation : allocations) {
    MemoryRange range = rangeOf(*allocation);
    range.isReachable = range.isRegistered ? device.info().reachesPageableMemory
                                           : device.reaches(*allocation->device, allocation->kind);
    if (const auto graphMemory = allocation->graphMemory.lock()) {
      range.isFreed = !graphMemory->isAllocated();
      map.changesUnannounced = true;
    }
    // Merge adjacent mappings, or adjacent registered ranges: a kernel may index across them.
    const bool goesOn = previous && previous->origin == allocation->origin &&
                        (range.isRegistered || allocation->origin == Origin::Mapped) &&
                        previous->start + previous->bytes == allocation->start;
    if (goesOn)
      map.ranges.back().bytes += range.bytes;
    else
      map.ranges.push_back(std::move(range));
    previous = allocation.get();
  }
  // A variable is listed as exposed memory and as an allocation. Keep the first, which has its
  // name.
  std::ranges::stable_sort(map.ranges, {}, &MemoryRange::start);
  map.ranges.erase(std::ranges::unique(map.ranges, {}, &MemoryRange::start).begin(),
                   map.ranges.end());
  return map;
}

bool MemoryMap::isCurrent() const {
  return !changesUnannounced && version == immortal<Ledger>().version;
}

const MemoryRange* MemoryMap::rangeAt(uintptr_t address) const {
  const auto after = std::ranges::upper_bound(ranges, address, {}, &MemoryRange::start);
  return after != ranges.begin() && after[-1].holds(address) ? &after[-1] : nullptr;
}

void noteMemoryChanged() { ++immortal<Ledger>().version; }

void ExposedMemory::add(Device& device, const char* start, size_t bytes, const char* noun,
                        const std::string& name) {
  if (!diagnostics().checksMemory) return;
  auto& ledger = immortal<Ledger>();
  const auto* range = new MemoryRange{
      reinterpret_cast<uintptr_t>(start), bytes, noun, demangled(name), &device, name.empty()};
  ranges_.emplace_back(range, [&ledger](const MemoryRange* gone) {
    const std::lock_guard lock(ledger.mutex);
    ledger.exposed.erase(gone);
    ++ledger.version;
    delete gone;
  });
  const std::lock_guard lock(ledger.mutex);
  ledger.exposed.insert(range);
  ++ledger.version;
}

void quarantine(const AllocationPtr& allocation) {
  allocation->ipcExport = nullptr;  // other processes may not open it while it is held
  auto& ledger = immortal<Ledger>();
  std::vector<AllocationPtr> released;
  const std::lock_guard lock(ledger.mutex);
  ++ledger.version;
  // Pools promise to reuse their blocks.
  const bool holds = allocation->block && !allocation->pool;
  if (holds) ledger.count(*allocation, 1);
  ledger.freed.push_back({rangeOf(*allocation), holds ? allocation : nullptr});
  ledger.freed.back().range.isFreed = true;
  while (ledger.freed.size() > kMostFreedRemembered ||
         (ledger.freed.size() > 1 && ledger.heldBytes > kMostBytesHeld)) {
    released.push_back(ledger.letGo(ledger.freed.front()));
    ledger.freed.pop_front();
  }
}

size_t quarantinedBytes(const Device& device) {
  auto& ledger = immortal<Ledger>();
  const std::lock_guard lock(ledger.mutex);
  return ledger.heldOnDevice[&device];
}

void releaseQuarantine(const Device& device) {
  auto& ledger = immortal<Ledger>();
  std::vector<AllocationPtr> released;
  const std::lock_guard lock(ledger.mutex);
  for (Ledger::Freed& entry : ledger.freed)
    if (entry.range.owner == &device) released.push_back(ledger.letGo(entry));
}

std::optional<MemoryRange> freedRangeAt(uintptr_t address) {
  auto& ledger = immortal<Ledger>();
  const std::lock_guard lock(ledger.mutex);
  for (auto entry = ledger.freed.rbegin(); entry != ledger.freed.rend(); ++entry)
    if (entry->range.holds(address)) return entry->range;
  return std::nullopt;
}

}  // namespace chip::core
