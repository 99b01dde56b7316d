#include "core/memory/allocation.h"

#include <shared_mutex>

#include "core/memory/address_map.h"
#include "core/memory/advice.h"
#include "core/memory/device_allocator.h"
#include "core/memory/graph_memory.h"
#include "core/memory/malloc.h"
#include "core/memory/memory_map.h"
#include "support/fatal_signals.h"

namespace chip::core {
namespace {

uintptr_t numberOf(const void* address) { return reinterpret_cast<uintptr_t>(address); }

struct AllocationTable {
  std::shared_mutex mutex;
  AddressMap<AllocationPtr> byStart;
  uint64_t lastId = 0;
  uintptr_t lowestPinned = UINTPTR_MAX, highestPinned = 0;
  std::atomic<uint64_t> pinnedLayoutVersion = 0;

  void noteChange(const Allocation& allocation) {
    const uintptr_t address = numberOf(allocation.start);
    if (allocation.kind == backend::MemoryKind::Host) {
      lowestPinned = std::min(lowestPinned, address);
      highestPinned = std::max(highestPinned, address);
    }
    if (address >= lowestPinned && address <= highestPinned) ++pinnedLayoutVersion;
  }

  AllocationPtr holding(const void* address) const {
    const AllocationPtr* below = byStart.atOrBelow(numberOf(address));
    return below && (*below)->holds(address, 1) ? *below : nullptr;
  }
};

std::atomic<uint64_t> addressReuses = 1;

}  // namespace

AllocationPtr describeAllocation(Allocation::Origin origin, backend::MemoryKind kind,
                                 Device& device, void* start, size_t bytes) {
  // A pool keeps many of them close together, where malloc would scatter them.
  auto allocation = std::allocate_shared<Allocation>(
      std::pmr::polymorphic_allocator<>(&immortal<std::pmr::synchronized_pool_resource>()));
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
  // A reused block may still be on the device.
  if (kind == backend::MemoryKind::Shared) resumePaging();
  AllocationPtr allocation = describeAllocation(origin, kind, device, block.get(), bytes);
  allocation->block = std::move(block);
  return allocation;
}

bool addAllocation(AllocationPtr allocation) {
  auto& table = immortal<AllocationTable>();
  const std::lock_guard lock(table.mutex);
  const uintptr_t start = numberOf(allocation->start);
  const AllocationPtr* last = table.byStart.atOrBelow(start + allocation->bytes - 1);
  if (last && numberOf((*last)->start) + (*last)->bytes > start) return false;
  allocation->id = ++table.lastId;
  table.noteChange(*allocation);
  table.byStart.add(start, std::move(allocation));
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
  const AllocationPtr* entry = table.byStart.atOrBelow(numberOf(allocation.start));
  if (!entry || entry->get() != &allocation) return false;
  const AllocationPtr removed = table.byStart.take(numberOf(allocation.start));
  table.noteChange(allocation);
  noteAddressesReusable();
  lock.unlock();
  if (diagnostics().checksMemory) quarantine(removed);
  return true;
}

std::vector<AllocationPtr> allAllocations() {
  auto& table = immortal<AllocationTable>();
  const std::shared_lock lock(table.mutex);
  return table.byStart.values();
}

uint64_t pinnedLayoutVersion() { return immortal<AllocationTable>().pinnedLayoutVersion; }

uint64_t addressReuseCount() { return addressReuses; }

void noteAddressesReusable() { ++addressReuses; }

void forgetAllocationsOf(const Device& device) {
  for (const AllocationPtr& allocation : allAllocations()) {
    const bool isOwnedElsewhere = allocation->origin == Allocation::Origin::Variable ||
                                  allocation->origin == Allocation::Origin::Mapped;
    if (allocation->device != &device || isOwnedElsewhere) continue;
    const std::shared_ptr<GraphMemory> graphMemory = allocation->graphMemory.lock();
    graphMemory ? graphMemory->markFreed() : removeAllocation(*allocation);
  }
}

}  // namespace chip::core
