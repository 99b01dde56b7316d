#include "ze_sim/memory.h"

#include <algorithm>
#include <array>
#include <map>

#include "ze_sim/devices.h"
#include "ze_sim/host_pages.h"
#include "ze_sim/sharing.h"

namespace ze_sim {
namespace {

// Enough for tests to notice that new memory is not zeroed, and cheap for huge allocations.
constexpr size_t kPoisonedBytes = 256 << 10;

struct Heap {
  std::map<const std::byte*, Allocation*> allocations;
  std::map<std::byte*, size_t> taken;
  size_t nextOffset = 0;
  size_t nextPinnedOffset = kPinnedOffset;
  // The last is for host and shared memory.
  std::array<uint64_t, kDeviceCount + 1> bytesInUse{};
}& heap = *new Heap;

size_t roundUp(size_t value, size_t step) { return (value + step - 1) / step * step; }

ze_result_t allocate(ze_context_handle_t context, ze_memory_type_t type, uint32_t device,
                     const void* extensions, size_t bytes, size_t alignment, void** address) {
  Context& owner = lookUp<Context>(context);
  const bool relaxed = extension<ze_relaxed_allocation_limits_exp_desc_t>(
      extensions, ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXP_DESC);
  if (bytes == 0 || (bytes > kPlainAllocationBytes && !relaxed)) {
    return ZE_RESULT_ERROR_UNSUPPORTED_SIZE;
  }
  const bool onDevice = type == ZE_MEMORY_TYPE_DEVICE;
  if (bytes > kArenaBytes || !charge(type, device, bytes)) {
    return onDevice ? ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY : ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY;
  }
  std::byte* start = place(roundUp(bytes, kPageBytes), std::max(alignment, kPageBytes),
                           type == ZE_MEMORY_TYPE_HOST);
  require(start, "the arena is full");
  const Allocation& allocation =
      addAllocation(owner, Allocation::Origin::Allocated, type, device, start, bytes);
  std::memset(forEngine(start), 0xcd, std::min(bytes, kPoisonedBytes));
  if (!onDevice) openToHost(allocation.pages);
  *address = start;
  return ZE_RESULT_SUCCESS;
}

ze_result_t allocateDevice(ze_context_handle_t context, const ze_device_mem_alloc_desc_t* onDevice,
                           size_t bytes, size_t alignment, ze_device_handle_t device,
                           void** address) {
  requireType(onDevice, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  return allocate(context, ZE_MEMORY_TYPE_DEVICE, deviceIndex(device), onDevice->pNext, bytes,
                  alignment, address);
}

ze_result_t mapSystemMemory(ze_context_handle_t context, const SystemMemoryDescriptor& system,
                            size_t bytes, void** address) {
  const Range pages{static_cast<std::byte*>(system.pSystemMemory), system.size};
  require(profile().mapsSystemMemory, "the driver does not have ", kSystemMemoryExtension);
  require(bytes == pages.bytes && bytes > 0 &&
              (reinterpret_cast<uintptr_t>(pages.start) | bytes) % kPageBytes == 0,
          "the system memory is not whole pages, or not of the allocation's size");
  const auto next = heap.allocations.lower_bound(pages.start);
  require(!allocationAt(pages.start) &&
              (next == heap.allocations.end() || next->first >= pages.start + bytes),
          "the system memory overlaps an allocation");
  if (!shareWithExecutor(pages)) return ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY;
  addAllocation(lookUp<Context>(context), Allocation::Origin::SystemMemory, ZE_MEMORY_TYPE_HOST, 0,
                pages.start, bytes);
  *address = pages.start;
  return ZE_RESULT_SUCCESS;
}

ze_result_t allocateHost(ze_context_handle_t context, const ze_host_mem_alloc_desc_t* onHost,
                         size_t bytes, size_t alignment, void** address) {
  requireType(onHost, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  if (const auto* system = extension<SystemMemoryDescriptor>(
          onHost->pNext, static_cast<ze_structure_type_t>(kSystemMemoryType)))
    return mapSystemMemory(context, *system, bytes, address);
  return allocate(context, ZE_MEMORY_TYPE_HOST, 0, onHost->pNext, bytes, alignment, address);
}

ze_result_t allocateShared(ze_context_handle_t context, const ze_device_mem_alloc_desc_t* onDevice,
                           const ze_host_mem_alloc_desc_t* onHost, size_t bytes, size_t alignment,
                           ze_device_handle_t device, void** address) {
  requireType(onDevice, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  requireType(onHost, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  return allocate(context, ZE_MEMORY_TYPE_SHARED, deviceIndex(device), onDevice->pNext, bytes,
                  alignment, address);
}

ze_result_t freeMemory(ze_context_handle_t context, void* address) {
  if (!inArena(address)) {
    stopSharing(removeAllocation(context, address, Allocation::Origin::SystemMemory));
    return ZE_RESULT_SUCCESS;
  }
  const Range pages = removeAllocation(context, address, Allocation::Origin::Allocated);
  vacate(pages.start);
  discard(pages);
  return ZE_RESULT_SUCCESS;
}

ze_result_t getProperties(ze_context_handle_t, const void* address,
                          ze_memory_allocation_properties_t* properties, ze_device_handle_t*) {
  requireType(properties, ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
  const Allocation* allocation = allocationAt(address);
  properties->type = allocation ? allocation->type : ZE_MEMORY_TYPE_UNKNOWN;
  properties->pageSize = kPageBytes;
  return ZE_RESULT_SUCCESS;
}

ze_kernel_indirect_access_flag_t flagFor(ze_memory_type_t type) {
  if (type == ZE_MEMORY_TYPE_HOST) return ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST;
  return type == ZE_MEMORY_TYPE_DEVICE ? ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE
                                       : ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED;
}

}  // namespace

// Addresses go round the arena, so that freed ones stay unusable for long. A closed page follows
// each allocation.
std::byte* place(size_t bytes, size_t alignment, bool isPinned) {
  size_t& next = isPinned ? heap.nextPinnedOffset : heap.nextOffset;
  for (int laps = 0; laps < 2;) {
    const size_t offset = roundUp(next, alignment);
    next = offset + bytes + kPageBytes;
    if (next > (isPinned ? kArenaBytes : kPinnedOffset)) {
      next = isPinned ? kPinnedOffset : 0;
      ++laps;
      continue;
    }
    std::byte* start = arenaStart() + offset;
    const auto after = heap.taken.lower_bound(arenaStart() + next);
    std::byte* lastEnd =
        after == heap.taken.begin() ? nullptr : std::prev(after)->first + std::prev(after)->second;
    if (lastEnd < start) return heap.taken.emplace(start, bytes).first->first;
    next = lastEnd - arenaStart() + kPageBytes;
  }
  return nullptr;
}

void vacate(std::byte* start) { heap.taken.erase(start); }

bool charge(ze_memory_type_t type, uint32_t device, ptrdiff_t bytes) {
  const bool onDevice = type == ZE_MEMORY_TYPE_DEVICE;
  uint64_t& used = heap.bytesInUse[onDevice ? device : kDeviceCount];
  if (used + bytes > kDeviceMemoryBytes * (onDevice ? 1 : 2)) return false;
  used += bytes;
  return true;
}

Allocation& addAllocation(Object& parent, Allocation::Origin origin, ze_memory_type_t type,
                          uint32_t device, std::byte* start, size_t bytes) {
  void* handle = nullptr;
  Allocation& allocation = create<Allocation>(&handle, &parent);
  allocation.origin = origin;
  allocation.type = type;
  allocation.device = device;
  allocation.bytes = bytes;
  allocation.pages = {start, roundUp(bytes, kPageBytes)};
  return *(heap.allocations[start] = &allocation);
}

Range removeAllocation(ze_context_handle_t context, const void* start, Allocation::Origin origin) {
  const Allocation* allocation = allocationAt(start);
  require(allocation && allocation->pages.start == start && allocation->origin == origin &&
              allocation->context == &lookUp<Context>(context),
          "the address is not the start of a live allocation of this kind and context");
  require(allocation->ipcHandles == 0, "an IPC handle keeps the memory taken");
  const Range pages = allocation->pages;
  if (origin == Allocation::Origin::Allocated)
    charge(allocation->type, allocation->device, -allocation->bytes);
  destroyObject(allocation->handle);
  heap.allocations.erase(pages.start);
  return pages;
}

std::vector<Allocation*> withNeighbours(Allocation* allocation) {
  if (!allocation->reservation) return {allocation};
  std::vector<Allocation*> mappings;
  for (const auto& [_, other] : heap.allocations) {
    if (other->reservation == allocation->reservation) mappings.push_back(other);
  }
  return mappings;
}

bool Allocation::reachableFrom(uint32_t user) const {
  return type == ZE_MEMORY_TYPE_HOST || user == device || profile().tiles;
}

void Allocation::noteUse(bool isInUse) {
  if (type != ZE_MEMORY_TYPE_SHARED || !profile().migratesWholeAllocations) return;
  migrations += isInUse ? 1 : -1;
  if (isInUse) closeToHost(pages);
}

bool migrateToHost(const void* address) {
  if (!profile().migratesWholeAllocations) return false;
  const std::lock_guard lock(driverMutex());
  const Allocation* allocation = allocationAt(address);
  if (!allocation || allocation->type != ZE_MEMORY_TYPE_SHARED || allocation->migrations != 0)
    return false;
  openToHost(allocation->pages);
  return true;
}

std::vector<void*> sharedMemoryOf(const Context& context, uint32_t device) {
  std::vector<void*> handles;
  if (!profile().migratesWholeAllocations) return handles;
  for (const Allocation* allocation :
       indirectlyReachable(context, device, ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED))
    handles.push_back(allocation->handle);
  return handles;
}

uint64_t freeBytesOf(uint32_t device) { return kDeviceMemoryBytes - heap.bytesInUse[device]; }

Allocation* allocationAt(const void* address) {
  const auto* byte = static_cast<const std::byte*>(address);
  auto before = heap.allocations.upper_bound(byte);
  if (before == heap.allocations.begin()) return nullptr;
  Allocation* allocation = (--before)->second;
  return byte < allocation->pages.start + allocation->bytes ? allocation : nullptr;
}

Allocation* checkedRange(const Context& context, uint32_t device, const void* start, size_t bytes) {
  require(bytes > 0, "the size is zero");
  if (!inArena(start)) return nullptr;
  Allocation* allocation = allocationAt(start);
  require(allocation, start, " has been freed");
  // Mappings may lie end to end; allocations never do.
  const std::byte* end = static_cast<const std::byte*>(start) + bytes;
  for (const Allocation* part = allocation; part->pages.start + part->bytes < end;) {
    part = allocationAt(part->pages.start + part->bytes);
    require(part, "the range leaves its allocation");
  }
  require(allocation->context == &context, "the memory is of another context");
  require(allocation->reachableFrom(device), "the memory is of a device that is not a peer");
  return allocation;
}

std::vector<Allocation*> indirectlyReachable(const Context& context, uint32_t device,
                                             ze_kernel_indirect_access_flags_t flags) {
  std::vector<Allocation*> reachable;
  if (flags == 0) return reachable;
  for (const auto& [_, allocation] : heap.allocations) {
    const bool ofPeer = allocation->type == ZE_MEMORY_TYPE_DEVICE && allocation->device != device;
    if (allocation->context == &context && (flags & flagFor(allocation->type)) &&
        allocation->reachableFrom(device) && (!ofPeer || allocation->residentOn[device])) {
      reachable.push_back(allocation);
    }
  }
  return reachable;
}

ze_result_t makeResident(ze_context_handle_t context, ze_device_handle_t device, void* start,
                         size_t bytes) {
  Allocation* allocation = allocationAt(start);
  require(allocation, "the memory is not the driver's");
  if (!allocation->reachableFrom(deviceIndex(device))) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  checkedRange(lookUp<Context>(context), deviceIndex(device), start, bytes);
  allocation->residentOn.set(deviceIndex(device));
  return ZE_RESULT_SUCCESS;
}

ZE_SIM_TABLE(Mem, ze_mem_dditable_t) {
  ZE_SIM_ENTRY(Mem, AllocDevice, kShared, allocateDevice);
  ZE_SIM_ENTRY(Mem, AllocHost, kShared, allocateHost);
  ZE_SIM_ENTRY(Mem, AllocShared, kShared, allocateShared);
  ZE_SIM_ENTRY(Mem, Free, kReleases, freeMemory);
  ZE_SIM_ENTRY(Mem, GetAllocProperties, kShared, getProperties);
  addIpcEntries(table);
}

}  // namespace ze_sim
