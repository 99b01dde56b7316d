#include "backend/level_zero/host_pages.h"

#include <unistd.h>

#include "backend/level_zero/known_memory.h"

namespace chip::backend::level_zero {

// They are kept out of known_memory. A registration may be several allocations end to end, and a
// kernel that is given an unknown pointer gets indirect access to them all.
std::shared_ptr<void> mapHostPages(const DeviceContext& context, char* start, size_t bytes) {
  if (bytes > context.device.plainAllocationBytes) return nullptr;
  const SystemMemoryDescriptor pages{.pSystemMemory = start, .size = bytes};
  const ze_host_mem_alloc_desc_t descriptor{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC, &pages};
  void* mapped = nullptr;
  if (api().zeMemAllocHost(context.handle, &descriptor, bytes, getpagesize(), &mapped))
    return nullptr;
  const std::shared_ptr<void> mapping(mapped, [handle = context.handle](void* allocation) {
    known_memory::remove(allocation);  // so that recorded launches are made anew
    api().zeMemFree(handle, allocation);
  });
  return mapped == start ? mapping : nullptr;
}

}  // namespace chip::backend::level_zero
