// What is known of a pointer.
#include "api/call.h"
#include "core/memory/array.h"
#include "core/memory/pointer_attributes.h"

namespace {

using backend::MemoryKind;

AllocationPtr allocationAt(const void* address, hipError_t ifUnknown = hipErrorInvalidValue) {
  AllocationPtr allocation = findAllocation(address);
  require(allocation, ifUnknown);
  return allocation;
}

}  // namespace

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  return call([&] { at(attributes) = pointerAttributesOf(pointer); });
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
    writePointerAttribute(data, attribute, allocation.get(), pointer);
  });
}

hipError_t hipDrvPointerGetAttributes(unsigned count, hipPointer_attribute* attributes, void** data,
                                      hipDeviceptr_t pointer) {
  return call([&] {
    require(count && attributes && data && pointer);
    const AllocationPtr allocation = findAllocation(pointer);
    for (unsigned i = 0; i < count; ++i)
      writePointerAttribute(data[i], attributes[i], allocation.get(), pointer);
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
