// Allocations, and who may touch them.
#pragma once

#include <bitset>
#include <vector>

#include "ze_sim/arena.h"
#include "ze_sim/objects.h"
#include "ze_sim/profile.h"

namespace ze_sim {

struct Allocation : Object {
  static constexpr const char* kKind = "allocation";
  enum class Origin { Allocated, Opened, Mapped, SystemMemory };
  Origin origin;
  const Range* reservation = nullptr;  // of a mapping
  ze_memory_type_t type;
  uint32_t device;  // unless it is host memory
  size_t bytes;     // as asked for
  Range pages;
  std::bitset<kDeviceCount> residentOn;
  int migrations = 0;  // reasons for which it is on the device
  int ipcHandles = 0;  // that must be put back

  bool reachableFrom(uint32_t user) const;
  void noteUse(bool isInUse) override;
};

// Takes addresses of the arena, or gives null; and gives them back.
std::byte* place(size_t bytes, size_t alignment, bool isPinned = false);
void vacate(std::byte* start);

// Counts memory against the limit of a device, or returns false; a negative size gives it back.
bool charge(ze_memory_type_t type, uint32_t device, ptrdiff_t bytes);

Allocation& addAllocation(Object& parent, Allocation::Origin origin, ze_memory_type_t type,
                          uint32_t device, std::byte* start, size_t bytes);
// It must start there and be of that origin. Gives its pages.
Range removeAllocation(ze_context_handle_t context, const void* start, Allocation::Origin origin);

// The allocation, or every mapping of its reservation: what a pointer to it lets a kernel reach.
std::vector<Allocation*> withNeighbours(Allocation* allocation);

// Null for an address outside every live allocation.
Allocation* allocationAt(const void* address);

// The allocation that a command on `device` may use for this range, or null for ordinary memory.
Allocation* checkedRange(const Context& context, uint32_t device, const void* start, size_t bytes);

// What a kernel with these flags reaches besides its arguments.
std::vector<Allocation*> indirectlyReachable(const Context& context, uint32_t device,
                                             ze_kernel_indirect_access_flags_t flags);

// The handles of the device's shared allocations.
std::vector<void*> sharedMemoryOf(const Context& context, uint32_t device);

// For the SIGSEGV handler: brings back shared memory that no command is using.
bool migrateToHost(const void* address);

uint64_t freeBytesOf(uint32_t device);

ze_result_t makeResident(ze_context_handle_t context, ze_device_handle_t device, void* start,
                         size_t bytes);

}  // namespace ze_sim
