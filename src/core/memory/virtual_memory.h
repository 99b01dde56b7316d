// Reserved addresses and the memory mapped to them.
#pragma once

#include "backend/sharing.h"
#include "core/base/handles.h"
#include "core/memory/allocation.h"

namespace chip::core {

// Refuses with hipErrorNotSupported, and the reason, where the driver has no means.
backend::VirtualMemory& virtualMemoryOf(Device& device);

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

  Device& device() const { return device_; }
  const hipMemAllocationProp& properties() const { return properties_; }
  size_t bytes() const { return bytes_; }
  backend::Pages& pages() const { return *pages_; }
  int exportDescriptor() const;

 private:
  Device& device_;
  const hipMemAllocationProp properties_;
  const size_t bytes_;
  size_t bytesCounted_ = 0;  // against the device's free memory
  std::unique_ptr<backend::Pages> pages_;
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
void setMappingAccess(void* start, size_t bytes, Device& device, hipMemAccessFlags flags);

hipMemAccessFlags mappingAccess(const void* address, const Device& device);
std::shared_ptr<PhysicalMemory> memoryMappedAt(const void* address);

}  // namespace chip::core
