// The table of every range of memory that HIP knows, with the bounds that the program asked for.
#pragma once

#include <memory>

#include "core/memory/heap.h"

namespace chip::core {

class Advice;
class GraphMemory;
class MemoryPool;
class Mirror;
class IpcExport;

struct Allocation {
  // What made it, which decides what may free it.
  enum class Origin {
    Malloc,
    Registered,
    Pool,
    Graph,
    Variable,
    Array,
    Mapped,
    Opened,    // another process's, by hipIpcOpenMemHandle
    Imported,  // from another process's pool
    Foreign,   // the program got it from the driver itself
  };

  Origin origin = Origin::Malloc;
  backend::MemoryKind kind = backend::MemoryKind::Device;
  Device* device = nullptr;
  char* start = nullptr;
  size_t bytes = 0;
  unsigned flags = 0;
  uint64_t id = 0;

  Block block;                             // unless something else owns the memory
  std::shared_ptr<MemoryPool> pool;        // for Origin::Pool
  std::weak_ptr<GraphMemory> graphMemory;  // for Origin::Graph
  std::shared_ptr<Mirror> mirror;          // for Origin::Registered
  std::shared_ptr<Advice> advice;          // for managed memory
  std::shared_ptr<void> source;            // keeps the memory of the last three origins usable
  std::shared_ptr<IpcExport> ipcExport;    // to other processes
  std::atomic<bool> syncsCopies = false;   // HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS

  bool holds(const void* address, size_t count) const {
    const size_t offset = static_cast<const char*>(address) - start;
    return offset <= bytes && count <= bytes - offset;
  }
};

using AllocationPtr = std::shared_ptr<Allocation>;

// Neither adds it to the table. describeAllocation does not own the memory. makeAllocation
// allocates it, and waits for pending stream-ordered frees before it fails.
AllocationPtr describeAllocation(Allocation::Origin origin, backend::MemoryKind kind,
                                 Device& device, void* start, size_t bytes);
AllocationPtr makeAllocation(Allocation::Origin origin, backend::MemoryKind kind, Device& device,
                             size_t bytes);

// Returns false, and does nothing, if it overlaps one that is there.
bool addAllocation(AllocationPtr allocation);
// For memory from a heap. Refuses an overlap, which means that registered memory was freed without
// being unregistered.
void addNewAllocation(AllocationPtr allocation);
// The one that holds the address, or null.
AllocationPtr findAllocation(const void* address);
// Returns whether this call removed it, so that only one of two racing frees succeeds.
bool removeAllocation(const Allocation& allocation);
// In the order of their addresses.
std::vector<AllocationPtr> allAllocations();
// Zero until the first pinned allocation. It grows when one, or another between two, comes or goes.
uint64_t pinnedLayoutVersion();
// Grows whenever an allocation or a texture goes, after which its addresses may mean another.
uint64_t addressReuseCount();
void noteAddressesReusable();
// All but variables and mappings, which have other owners.
void forgetAllocationsOf(const Device& device);

}  // namespace chip::core
