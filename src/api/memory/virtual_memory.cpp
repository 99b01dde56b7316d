// Reserving addresses and mapping memory to them.
#include "core/memory/virtual_memory.h"

#include "api/call.h"
#include "core/devices/device_list.h"
#include "core/memory/locations.h"

hipError_t hipMemGetAllocationGranularity(size_t* granularity,
                                          const hipMemAllocationProp* properties,
                                          hipMemAllocationGranularity_flags option) {
  return call([&] {
    Device& device = deviceForMapping(at(properties));
    requireFlags(option, hipMemAllocationGranularityRecommended);
    at(granularity) = virtualMemoryOf(device).granularity();
  });
}

hipError_t hipMemAddressReserve(void** start, size_t bytes, size_t alignment, void* hint,
                                unsigned long long flags) {
  return call([&] {
    void*& result = cleared(start);
    require(flags == 0);
    result = reserveAddresses(bytes, alignment, hint);
  });
}

hipError_t hipMemAddressFree(void* start, size_t bytes) {
  return release([&] { freeAddresses(start, bytes); });
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t* handle, size_t bytes,
                        const hipMemAllocationProp* properties, unsigned long long flags) {
  return call([&] {
    hipMemGenericAllocationHandle_t& result = cleared(handle);
    require(flags == 0);
    result = PhysicalMemory::retain(std::make_shared<PhysicalMemory>(at(properties), bytes));
  });
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle) {
  return release([&] { PhysicalMemory::release(handle); });
}

hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t* handle, void* address) {
  return call([&] {
    hipMemGenericAllocationHandle_t& result = cleared(handle);
    result = PhysicalMemory::retain(memoryMappedAt(address));
  });
}

hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp* properties,
                                                   hipMemGenericAllocationHandle_t handle) {
  return call([&] { at(properties) = PhysicalHandles::get(handle)->properties(); });
}

hipError_t hipMemMap(void* start, size_t bytes, size_t offset,
                     hipMemGenericAllocationHandle_t handle, unsigned long long flags) {
  return call([&] {
    require(flags == 0);
    mapMemory(start, bytes, offset, PhysicalHandles::get(handle));
  });
}

hipError_t hipMemUnmap(void* start, size_t bytes) {
  return release([&] { unmapMemory(start, bytes); });
}

hipError_t hipMemSetAccess(void* start, size_t bytes, const hipMemAccessDesc* list, size_t count) {
  return call([&] {
    require(list && count);
    for (const hipMemAccessDesc& access : std::span(list, count)) {
      require(access.flags <= hipMemAccessFlagsProtRead ||
              access.flags == hipMemAccessFlagsProtReadWrite);
      setMappingAccess(start, bytes, deviceOf(access.location), access.flags);
    }
  });
}

hipError_t hipMemGetAccess(unsigned long long* flags, const hipMemLocation* location,
                           void* address) {
  return call([&] { at(flags) = mappingAccess(address, deviceOf(at(location))); });
}

hipError_t hipMemExportToShareableHandle(void* descriptor, hipMemGenericAllocationHandle_t handle,
                                         hipMemAllocationHandleType type,
                                         unsigned long long flags) {
  return call([&] {
    require(descriptor && type == hipMemHandleTypePosixFileDescriptor && flags == 0);
    *static_cast<int*>(descriptor) = PhysicalHandles::get(handle)->exportDescriptor();
  });
}

// As in HIP 7 and CUDA, the descriptor is the pointer's own value.
hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t* handle,
                                           void* descriptor, hipMemAllocationHandleType type) {
  return call([&] {
    hipMemGenericAllocationHandle_t& result = cleared(handle);
    const auto number = reinterpret_cast<uintptr_t>(descriptor);
    require(type == hipMemHandleTypePosixFileDescriptor && number <= INT_MAX);
    result = PhysicalMemory::retain(
        std::make_shared<PhysicalMemory>(currentDevice(), static_cast<int>(number)));
  });
}
