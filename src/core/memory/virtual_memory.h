// Reserved addresses and the memory mapped to them. The operating system has the means, so this
// works on devices that run in the host's address space; no OpenCL driver offers it for a GPU.
#pragma once

#include "core/handles.h"
#include "core/memory/allocation.h"

namespace chip::core {

inline constexpr size_t kMappingGranularity = size_t{64} << 10;

// Refuses with hipErrorNotSupported on any other device.
Device& deviceForMapping(const hipMemAllocationProp& properties);

// Memory without an address. Its mappings keep it alive.
class PhysicalMemory {
 public:
  PhysicalMemory(const hipMemAllocationProp& properties, size_t bytes);
  // Shares what another process exported, through a file descriptor that stays the caller's.
  PhysicalMemory(Device& device, int descriptor);
  ~PhysicalMemory();
  PhysicalMemory(const PhysicalMemory&) = delete;

  static hipMemGenericAllocationHandle_t retain(const std::shared_ptr<PhysicalMemory>& memory);
  static void release(hipMemGenericAllocationHandle_t handle);

  const hipMemAllocationProp& properties() const { return properties_; }
  size_t bytes() const { return bytes_; }
  int descriptor() const { return descriptor_; }
  int exportDescriptor() const;

 private:
  hipMemAllocationProp properties_;
  size_t bytes_ = 0;
  int descriptor_ = -1;
  hipMemGenericAllocationHandle_t handle_ = nullptr;
  int references_ = 0;
};

using PhysicalHandles = Handles<PhysicalMemory, hipMemGenericAllocationHandle_t>;

void* reserveAddresses(size_t bytes, size_t alignment, void* hint);
void freeAddresses(void* start, size_t bytes);

void mapMemory(void* start, size_t bytes, size_t offset,
               const std::shared_ptr<PhysicalMemory>& memory);
// For these two, the range must be whole mappings.
void unmapMemory(void* start, size_t bytes);
void setMappingAccess(void* start, size_t bytes, const Device& device, hipMemAccessFlags flags);

hipMemAccessFlags mappingAccess(const void* address, const Device& device);
std::shared_ptr<PhysicalMemory> memoryMappedAt(const void* address);

}  // namespace chip::core
