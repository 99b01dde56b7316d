// Memory, pools and events that several processes use.

#include <cstring>

#include "api/call.h"
#include "core/devices/device_list.h"
#include "core/memory/shared_memory.h"
#include "core/memory/shared_pool.h"
#include "core/streams/event.h"
#include "core/streams/shared_event.h"

namespace {

// Handles are compared byte by byte, so what the contents leave over is zero.
template <class Handle, class Contents>
void pack(Handle& handle, const Contents& contents) {
  static_assert(sizeof contents <= sizeof handle);
  handle = {};
  std::memcpy(&handle, &contents, sizeof contents);
}

template <class Contents, class Handle>
Contents unpack(const Handle& handle) {
  Contents contents;
  std::memcpy(&contents, &handle, sizeof contents);
  return contents;
}

}  // namespace

hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t* handle, void* pointer) {
  return call([&] {
    const AllocationPtr allocation = findAllocation(pointer);
    require(handle && allocation);
    if (allocation->origin != Allocation::Origin::Malloc ||
        allocation->kind != backend::MemoryKind::Device)
      refuse(hipErrorInvalidValue, "only device memory from hipMalloc and its kin has a handle");
    pack(*handle, exportMemory(*allocation));
  });
}

hipError_t hipIpcOpenMemHandle(void** pointer, hipIpcMemHandle_t handle, unsigned flags) {
  return call([&] {
    void*& result = cleared(pointer);
    requireFlags(flags, hipIpcMemLazyEnablePeerAccess);
    result = openMemory(currentDevice(), unpack<Token>(handle));
  });
}

hipError_t hipIpcCloseMemHandle(void* pointer) {
  return release([&] { closeMemory(pointer); });
}

hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t* handle, hipEvent_t event) {
  return call([&] {
    require(handle && event);
    const std::shared_ptr<SharedEvent> shared = EventHandles::get(event)->shared();
    if (!shared)
      refuse(hipErrorInvalidConfiguration, "the event was made without hipEventInterprocess");
    pack(*handle, shared->exportToken());
  });
}

hipError_t hipIpcOpenEventHandle(hipEvent_t* event, hipIpcEventHandle_t handle) {
  return call([&] {
    hipEvent_t& result = cleared(event);
    result = EventHandles::add(std::make_shared<Event>(
        currentDevice(), std::make_shared<SharedEvent>(unpack<Token>(handle))));
  });
}

hipError_t hipMemPoolExportToShareableHandle(void* descriptor, hipMemPool_t pool,
                                             hipMemAllocationHandleType type, unsigned flags) {
  return call([&] {
    const std::shared_ptr<MemoryPool> found = PoolHandles::get(pool);
    require(descriptor && type == hipMemHandleTypePosixFileDescriptor && flags == 0);
    *static_cast<int*>(descriptor) = exportPool(*found).release();
  });
}

// As in HIP 7 and CUDA, the descriptor is the pointer's own value.
hipError_t hipMemPoolImportFromShareableHandle(hipMemPool_t* pool, void* descriptor,
                                               hipMemAllocationHandleType type, unsigned flags) {
  return call([&] {
    hipMemPool_t& result = cleared(pool);
    // Exporting writes an int, often into a wider variable whose other half is garbage.
    const auto number = static_cast<int>(reinterpret_cast<uintptr_t>(descriptor));
    require(type == hipMemHandleTypePosixFileDescriptor && flags == 0);
    result = importPool(currentDevice(), number);
  });
}

hipError_t hipMemPoolExportPointer(hipMemPoolPtrExportData* data, void* pointer) {
  return call([&] {
    const AllocationPtr allocation = findAllocation(pointer);
    require(data && allocation);
    pack(*data, exportPoolPointer(*allocation));
  });
}

hipError_t hipMemPoolImportPointer(void** pointer, hipMemPool_t handle,
                                   hipMemPoolPtrExportData* data) {
  return call([&] {
    void*& result = cleared(pointer);
    const std::shared_ptr<MemoryPool> pool = PoolHandles::get(handle);
    result = importPoolPointer(*pool, unpack<PoolPointer>(at(data)));
  });
}
