#include "core/memory/pointer_attributes.h"

#include "core/devices/contexts.h"
#include "core/devices/device_list.h"
#include "core/memory/malloc.h"
#include "core/memory/mirror.h"
#include "core/memory/pool.h"

namespace chip::core {
namespace {

// MPI libraries ask about every buffer, which must not give registered memory a copy.
void* devicePointerSoFar(const Allocation& allocation, void* address) {
  return allocation.mirror ? allocation.mirror->addressSoFar(currentDevice(), address) : address;
}

using backend::MemoryKind;

hipMemoryType typeOf(const Allocation& allocation) {
  if (allocation.origin == Allocation::Origin::Array) return hipMemoryTypeArray;
  if (allocation.kind == MemoryKind::Shared) return hipMemoryTypeManaged;
  return allocation.kind == MemoryKind::Host ? hipMemoryTypeHost : hipMemoryTypeDevice;
}

}  // namespace

void writePointerAttribute(void* data, hipPointer_attribute attribute, const Allocation* allocation,
                           void* address) {
  require(data);
  const auto give = [&](auto read) {
    using Value = decltype(read());
    *static_cast<Value*>(data) = allocation ? read() : Value{};
  };
  switch (attribute) {
    case HIP_POINTER_ATTRIBUTE_CONTEXT:
      return give([&] { return primaryContextOf(*allocation->device); });
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return give([&] { return typeOf(*allocation); });
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
      return give([&] { return devicePointerSoFar(*allocation, address); });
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

hipPointerAttribute_t pointerAttributesOf(const void* pointer) {
  const AllocationPtr allocation = findAllocation(pointer);
  if (!allocation) return {hipMemoryTypeUnregistered, hipInvalidDeviceId};
  void* address = const_cast<void*>(pointer);
  return {typeOf(*allocation),
          allocation->device->ordinal(),
          devicePointerSoFar(*allocation, address),
          allocation->kind == MemoryKind::Device ? nullptr : address,
          allocation->kind == MemoryKind::Shared,
          allocation->flags};
}

}  // namespace chip::core
