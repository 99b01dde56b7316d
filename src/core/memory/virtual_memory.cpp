#include "core/memory/virtual_memory.h"

#include <unistd.h>

#include <bit>

#include "core/base/guarded.h"
#include "core/devices/device_list.h"
#include "core/memory/device_allocator.h"
#include "core/memory/malloc.h"
#include "core/streams/stream_set.h"
#include "support/error.h"

namespace chip::core {
namespace {

struct Mapping {
  AllocationPtr allocation;
  std::shared_ptr<PhysicalMemory> memory;
  std::map<const Device*, hipMemAccessFlags> access;
};

// The driver's range is larger than the program's if it had to be over-allocated for alignment.
struct Reservation {
  size_t bytes;
  backend::VirtualMemory* driver;
  void* driverStart;
  size_t driverBytes;
};

// Its lock also guards the handles and reference counts of PhysicalMemory.
struct AddressSpace {
  std::map<char*, Reservation> reservations;
  std::map<const char*, Mapping> mappings;

  Mapping& mappingAt(const void* address) {
    const AllocationPtr allocation = findAllocation(address);
    const auto found = mappings.find(allocation ? allocation->start : nullptr);
    require(found != mappings.end());
    return found->second;
  }

  std::vector<Mapping*> mappingsIn(void* start, size_t bytes) {
    std::vector<Mapping*> parts;
    require(bytes);
    for (size_t offset = 0; offset < bytes; offset += parts.back()->allocation->bytes) {
      const auto found = mappings.find(static_cast<char*>(start) + offset);
      require(found != mappings.end() && found->second.allocation->bytes <= bytes - offset);
      parts.push_back(&found->second);
    }
    return parts;
  }
};

bool isGranular(Device& device, size_t value) {
  return value % virtualMemoryOf(device).granularity() == 0;
}

void requireFiles(Device& device) {
  if (virtualMemoryOf(device).usesFiles()) return;
  refuse(
      hipErrorNotSupported,
      "Level Zero cannot export memory from hipMemCreate; hipIpcGetMemHandle shares hipMalloc's");
}

}  // namespace

backend::VirtualMemory& virtualMemoryOf(Device& device) {
  if (backend::VirtualMemory* driver = device.driver().virtualMemory()) return *driver;
  refuse(hipErrorNotSupported,
         concat("this driver (", device.info().platformName, ") cannot map the memory of ",
                device.info().name, " to chosen addresses"));
}

Device& deviceForMapping(const hipMemAllocationProp& properties) {
  require(properties.type == hipMemAllocationTypePinned &&
          properties.location.type == hipMemLocationTypeDevice);
  return deviceAt(properties.location.id);
}

PhysicalMemory::PhysicalMemory(const hipMemAllocationProp& properties, size_t bytes)
    : device_(deviceForMapping(properties)), properties_(properties), bytes_(bytes) {
  require(isGranular(device_, bytes) && bytes);
  require(properties.requestedHandleType <= hipMemHandleTypePosixFileDescriptor,
          hipErrorNotSupported);
  if (properties.requestedHandleType) requireFiles(device_);
  const auto create = [&] {
    if (bytes <= allocatorOf(device_).freeBytes()) return virtualMemoryOf(device_).create(bytes);
    throw Error(Failure::OutOfMemory, concat(bytes, " bytes are more than is free"));
  };
  try {
    pages_ = create();
  } catch (const Error& error) {
    if (error.failure() != Failure::OutOfMemory) throw;
    awaitFrees(device_, bytes);
    allocatorOf(device_).releaseUnusedMemory();
    pages_ = create();
  }
  allocatorOf(device_).countAsUsed(bytesCounted_ = bytes);
}

PhysicalMemory::PhysicalMemory(Device& device, int descriptor)
    : device_(device),
      properties_{hipMemAllocationTypePinned,
                  hipMemHandleTypePosixFileDescriptor,
                  {hipMemLocationTypeDevice, device.ordinal()}},
      bytes_(factsOf(descriptor).bytes) {
  requireFiles(device);
  require(bytes_ && isGranular(device, bytes_));
  pages_ = virtualMemoryOf(device).import(descriptor);
}

PhysicalMemory::~PhysicalMemory() { allocatorOf(device_).countAsUsed(-bytesCounted_); }

int PhysicalMemory::exportDescriptor() const {
  require(properties_.requestedHandleType == hipMemHandleTypePosixFileDescriptor);
  const int copy = dup(pages_->file());
  require(copy >= 0, hipErrorOperatingSystem);
  return copy;
}

hipMemGenericAllocationHandle_t PhysicalMemory::retain(
    const std::shared_ptr<PhysicalMemory>& memory) {
  const auto lock = lockGlobal<AddressSpace>();
  if (memory->references_++ == 0) memory->handle_ = PhysicalHandles::add(memory);
  return memory->handle_;
}

void PhysicalMemory::release(hipMemGenericAllocationHandle_t handle) {
  const auto lock = lockGlobal<AddressSpace>();
  if (--PhysicalHandles::get(handle)->references_ == 0) PhysicalHandles::forget(handle);
}

void* reserveAddresses(size_t bytes, size_t alignment, void* hint) {
  backend::VirtualMemory& driver = virtualMemoryOf(currentDevice());
  require(bytes && isGranular(currentDevice(), bytes) &&
          (alignment == 0 || std::has_single_bit(alignment)));
  require(bytes <= PTRDIFF_MAX / 2 && alignment <= PTRDIFF_MAX / 2, hipErrorOutOfMemory);
  alignment = std::max(alignment, driver.granularity());
  // An exact fit comes first, so that a hint can extend one reservation with another.
  Reservation reservation{bytes, &driver, driver.reserve(bytes, hint), bytes};
  const auto address = [&] { return reinterpret_cast<uintptr_t>(reservation.driverStart); };
  if (address() % alignment != 0) {
    driver.unreserve(reservation.driverStart, bytes);
    reservation = {bytes, &driver, driver.reserve(bytes + alignment, nullptr), bytes + alignment};
  }
  char* start = reinterpret_cast<char*>(roundUp(address(), alignment));
  const auto space = lockGlobal<AddressSpace>();
  space->reservations[start] = reservation;
  return start;
}

void freeAddresses(void* start, size_t bytes) {
  const auto space = lockGlobal<AddressSpace>();
  const auto found = space->reservations.find(static_cast<char*>(start));
  require(found != space->reservations.end() && found->second.bytes == bytes);
  const auto mapping = space->mappings.lower_bound(found->first);
  require(mapping == space->mappings.end() || mapping->first >= found->first + bytes);
  found->second.driver->unreserve(found->second.driverStart, found->second.driverBytes);
  space->reservations.erase(found);
}

void mapMemory(void* start, size_t bytes, size_t offset,
               const std::shared_ptr<PhysicalMemory>& memory) {
  Device& device = memory->device();
  backend::VirtualMemory& driver = virtualMemoryOf(device);
  require(bytes && isGranular(device, bytes | offset | reinterpret_cast<uintptr_t>(start)));
  require(offset <= memory->bytes() && bytes <= memory->bytes() - offset);
  const AllocationPtr allocation = describeAllocation(
      Allocation::Origin::Mapped, backend::MemoryKind::Device, device, start, bytes);
  const auto space = lockGlobal<AddressSpace>();
  const auto after = space->reservations.upper_bound(allocation->start);
  require(after != space->reservations.begin());
  const auto& [first, reservation] = *std::prev(after);
  require(allocation->start + bytes <= first + reservation.bytes);
  if (!driver.takesAddressesOf(*reservation.driver))
    refuse(hipErrorNotSupported, "the addresses were reserved on another driver's device");
  require(addAllocation(allocation));
  // Access is recorded but not enforced: a fault on a CPU would end the whole process.
  try {
    driver.map(start, bytes, memory->pages(), offset);
  } catch (...) {
    removeAllocation(*allocation);
    throw;
  }
  space->mappings[allocation->start] = {allocation, memory};
}

void unmapMemory(void* start, size_t bytes) {
  for (Device* device : devices()) streamsOf(*device).drain();
  const auto space = lockGlobal<AddressSpace>();
  for (Mapping* mapping : space->mappingsIn(start, bytes)) {
    const AllocationPtr allocation = mapping->allocation;
    virtualMemoryOf(*allocation->device).unmap(allocation->start, allocation->bytes);
    removeAllocation(*allocation);
    space->mappings.erase(allocation->start);
  }
}

void setMappingAccess(void* start, size_t bytes, Device& device, hipMemAccessFlags flags) {
  const auto space = lockGlobal<AddressSpace>();
  const std::vector<Mapping*> mappings = space->mappingsIn(start, bytes);
  for (const Mapping* mapping : mappings) {
    require(flags == hipMemAccessFlagsProtNone ||
                device.reaches(mapping->memory->device(), backend::MemoryKind::Device),
            hipErrorInvalidDevice);
  }
  for (Mapping* mapping : mappings) mapping->access[&device] = flags;
}

hipMemAccessFlags mappingAccess(const void* address, const Device& device) {
  const auto space = lockGlobal<AddressSpace>();
  return space->mappingAt(address).access[&device];
}

std::shared_ptr<PhysicalMemory> memoryMappedAt(const void* address) {
  const auto space = lockGlobal<AddressSpace>();
  return space->mappingAt(address).memory;
}

}  // namespace chip::core
