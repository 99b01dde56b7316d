// What is known of a pointer.
#include "api/call.h"
#include "core/memory/array.h"
#include "core/memory/malloc.h"
#include "core/memory/pool.h"
#include "core/runtime.h"

namespace {

using backend::MemoryKind;

AllocationPtr allocationAt(const void* address, hipError_t ifUnknown = hipErrorInvalidValue) {
  AllocationPtr allocation = findAllocation(address);
  require(allocation, ifUnknown);
  return allocation;
}

hipMemoryType typeOf(const Allocation& allocation) {
  if (allocation.origin == Allocation::Origin::Array) return hipMemoryTypeArray;
  if (allocation.kind == MemoryKind::Shared) return hipMemoryTypeManaged;
  return allocation.kind == MemoryKind::Host ? hipMemoryTypeHost : hipMemoryTypeDevice;
}

// An address that HIP does not know has zero for each attribute.
void writeAttribute(void* data, hipPointer_attribute attribute, const Allocation* allocation,
                    void* address) {
  require(data);
  const auto give = [&](auto read) {
    using Value = decltype(read());
    *static_cast<Value*>(data) = allocation ? read() : Value{};
  };
  switch (attribute) {
    case HIP_POINTER_ATTRIBUTE_CONTEXT:
      return give([&] {
        hipCtx_t context = nullptr;
        hipDevicePrimaryCtxRetain(&context, allocation->device->ordinal());
        return context;
      });
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return give([&] { return typeOf(*allocation); });
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
      return give([&] { return devicePointerOf(*allocation, address, currentDevice()); });
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
      return give([&] { return allocation->kind == MemoryKind::Device ? nullptr : address; });
    case HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS:
      return give([&] { return unsigned{allocation->syncsCopies}; });
    case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
      return give([&] { return static_cast<uint32_t>(allocation->id); });  // 64 bits only in CUDA
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
      return give([&] { return unsigned{allocation->kind == MemoryKind::Shared}; });
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return give([&] { return allocation->device->ordinal(); });
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return give([&] { return allocation->start; });
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
      return give([&] { return allocation->bytes; });
    case HIP_POINTER_ATTRIBUTE_MAPPED:
      return give([&] { return 1u; });
    case HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS:
      return give([&] { return hipMemAccessFlagsProtReadWrite; });
    case HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
      return give([&] { return allocation->pool ? allocation->pool->handle() : nullptr; });
    case HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE:
      return give([&] {
        return unsigned{allocation->origin == Allocation::Origin::Malloc &&
                        allocation->kind == MemoryKind::Device &&
                        allocation->device->info().sharesMemory};
      });
    case HIP_POINTER_ATTRIBUTE_P2P_TOKENS:
    case HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES:
    case HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
      refuse(hipErrorNotSupported);
  }
  refuse(hipErrorInvalidValue);
}

}  // namespace

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  return call([&] {
    hipPointerAttribute_t& result =
        at(attributes) = {hipMemoryTypeUnregistered, hipInvalidDeviceId};
    const AllocationPtr allocation = findAllocation(pointer);
    if (!allocation) return;
    void* address = const_cast<void*>(pointer);
    result = {typeOf(*allocation),
              allocation->device->ordinal(),
              devicePointerOf(*allocation, address, currentDevice()),
              allocation->kind == MemoryKind::Device ? nullptr : address,
              allocation->kind == MemoryKind::Shared,
              allocation->flags};
  });
}

hipError_t hipPointerGetAttribute(void* data, hipPointer_attribute attribute,
                                  hipDeviceptr_t pointer) {
  return call([&] {
    // HIP takes an array's handle for a pointer here.
    if (attribute == HIP_POINTER_ATTRIBUTE_MEMORY_TYPE && ArrayHandles::find(pointer))
      return void(at(static_cast<hipMemoryType*>(data)) = hipMemoryTypeArray);
    const AllocationPtr allocation = allocationAt(pointer);
    require(attribute != HIP_POINTER_ATTRIBUTE_HOST_POINTER ||
            allocation->kind != MemoryKind::Device);
    writeAttribute(data, attribute, allocation.get(), pointer);
  });
}

hipError_t hipDrvPointerGetAttributes(unsigned count, hipPointer_attribute* attributes, void** data,
                                      hipDeviceptr_t pointer) {
  return call([&] {
    require(count && attributes && data && pointer);
    const AllocationPtr allocation = findAllocation(pointer);
    for (unsigned i = 0; i < count; ++i)
      writeAttribute(data[i], attributes[i], allocation.get(), pointer);
  });
}

hipError_t hipPointerSetAttribute(const void* value, hipPointer_attribute attribute,
                                  hipDeviceptr_t pointer) {
  return call([&] {
    require(value && pointer && attribute == HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS);
    allocationAt(pointer, hipErrorInvalidDevicePointer)->syncsCopies =
        *static_cast<const int*>(value) != 0;
  });
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t* start, size_t* bytes, hipDeviceptr_t pointer) {
  return call([&] {
    const AllocationPtr allocation = allocationAt(pointer, hipErrorNotFound);
    setIfWanted(start, allocation->start);
    setIfWanted(bytes, allocation->bytes);
  });
}

hipError_t hipMemPtrGetInfo(void* pointer, size_t* bytes) {
  return call([&] { at(bytes) = pointer ? allocationAt(pointer)->bytes : 0; });
}
