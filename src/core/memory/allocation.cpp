#include "core/memory/allocation.h"

#include <shared_mutex>

#include "core/memory/advice.h"
#include "core/memory/device_allocator.h"
#include "core/memory/graph_memory.h"
#include "core/memory/malloc.h"
#include "core/memory/memory_map.h"

namespace chip::core {
namespace {

struct AllocationTable {
  std::shared_mutex mutex;
  std::map<const void*, AllocationPtr> byStart;
  uint64_t lastId = 0;
  uintptr_t lowestPinned = UINTPTR_MAX, highestPinned = 0;
  std::atomic<uint64_t> pinnedLayoutVersion = 0;

  void noteChange(const Allocation& allocation) {
    const auto address = reinterpret_cast<uintptr_t>(allocation.start);
    if (allocation.kind == backend::MemoryKind::Host) {
      lowestPinned = std::min(lowestPinned, address);
      highestPinned = std::max(highestPinned, address);
    }
    if (address >= lowestPinned && address <= highestPinned) ++pinnedLayoutVersion;
  }

  AllocationPtr holding(const void* address) const {
    const auto after = byStart.upper_bound(address);
    if (after == byStart.begin()) return nullptr;
    const AllocationPtr& allocation = std::prev(after)->second;
    return allocation->holds(address, 1) ? allocation : nullptr;
  }
};

std::atomic<uint64_t> addressReuses = 1;

}  // namespace

AllocationPtr describeAllocation(Allocation::Origin origin, backend::MemoryKind kind,
                                 Device& device, void* start, size_t bytes) {
  auto allocation = std::make_shared<Allocation>();
  allocation->origin = origin;
  allocation->kind = kind;
  allocation->device = &device;
  allocation->start = static_cast<char*>(start);
  allocation->bytes = bytes;
  if (kind == backend::MemoryKind::Shared) allocation->advice = std::make_shared<Advice>();
  return allocation;
}

AllocationPtr makeAllocation(Allocation::Origin origin, backend::MemoryKind kind, Device& device,
                             size_t bytes) {
  Block block = afterFreesIfShort(
      device, bytes, [&] { return allocatorOf(device).allocate(kind, withRedZone(bytes)); });
  AllocationPtr allocation = describeAllocation(origin, kind, device, block.get(), bytes);
  allocation->block = std::move(block);
  return allocation;
}

bool addAllocation(AllocationPtr allocation) {
  auto& table = immortal<AllocationTable>();
  const std::lock_guard lock(table.mutex);
  const auto next = table.byStart.lower_bound(allocation->start);
  if (next != table.byStart.end() && allocation->holds(next->first, 1)) return false;
  if (next != table.byStart.begin() && std::prev(next)->second->holds(allocation->start, 1))
    return false;
  allocation->id = ++table.lastId;
  table.noteChange(*allocation);
  table.byStart.emplace_hint(next, allocation->start, std::move(allocation));
  if (diagnostics().checksMemory) noteMemoryChanged();
  return true;
}

void addNewAllocation(AllocationPtr allocation) {
  if (addAllocation(std::move(allocation))) return;
  refuse(
      hipErrorHostMemoryAlreadyRegistered,
      "the driver gave memory that is still registered: call hipHostUnregister before freeing it",
      LogLevel::Error);
}

AllocationPtr findAllocation(const void* address) {
  auto& table = immortal<AllocationTable>();
  const std::shared_lock lock(table.mutex);
  return table.holding(address);
}

bool removeAllocation(const Allocation& allocation) {
  auto& table = immortal<AllocationTable>();
  std::unique_lock lock(table.mutex);
  const auto entry = table.byStart.find(allocation.start);
  if (entry == table.byStart.end() || entry->second.get() != &allocation) return false;
  const AllocationPtr removed = std::move(entry->second);
  table.byStart.erase(entry);
  table.noteChange(allocation);
  noteAddressesReusable();
  lock.unlock();
  if (diagnostics().checksMemory) quarantine(removed);
  return true;
}

std::vector<AllocationPtr> allAllocations() {
  auto& table = immortal<AllocationTable>();
  std::vector<AllocationPtr> all;
  const std::shared_lock lock(table.mutex);
  for (const auto& [start, allocation] : table.byStart) all.push_back(allocation);
  return all;
}

uint64_t pinnedLayoutVersion() { return immortal<AllocationTable>().pinnedLayoutVersion; }

uint64_t addressReuseCount() { return addressReuses; }

void noteAddressesReusable() { ++addressReuses; }

void forgetAllocationsOf(const Device& device) {
  auto& table = immortal<AllocationTable>();
  std::vector<AllocationPtr> doomed;
  std::unique_lock lock(table.mutex);
  for (const auto& [start, allocation] : table.byStart) {
    const bool isOwnedElsewhere = allocation->origin == Allocation::Origin::Variable ||
                                  allocation->origin == Allocation::Origin::Mapped;
    if (allocation->device == &device && !isOwnedElsewhere) doomed.push_back(allocation);
  }
  lock.unlock();
  for (const AllocationPtr& allocation : doomed) {
    const std::shared_ptr<GraphMemory> graphMemory = allocation->graphMemory.lock();
    graphMemory ? graphMemory->markFreed() : removeAllocation(*allocation);
  }
}

}  // namespace chip::core
