// ZE_extension_external_memmap_sysmem: the program's own pages as a host allocation.
#pragma once

#include "ze_sim/protocol.h"

namespace ze_sim {

inline constexpr const char* kSystemMemoryExtension = "ZE_extension_external_memmap_sysmem";
inline constexpr int kSystemMemoryType = 0x20037;

struct SystemMemoryDescriptor {
  uint32_t stype;
  const void* pNext;
  void* pSystemMemory;
  uint64_t size;
};

// Kernels run in another process, so the pages move to a file that both map at that address.
// Returns false if they are not private memory, or if the executor has something there.
bool shareWithExecutor(const Range& pages);
void stopSharing(const Range& pages);

// Whether a write there may have faulted only because its page was moving. For a signal handler.
bool wasMoving(const void* address);

}  // namespace ze_sim
