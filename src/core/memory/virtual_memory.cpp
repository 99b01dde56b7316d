#include "core/memory/virtual_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bit>

#include "core/runtime.h"

namespace chip::core {
namespace {

struct Mapping {
  AllocationPtr allocation;
  std::shared_ptr<PhysicalMemory> memory;
  std::map<const Device*, hipMemAccessFlags> access;
};

struct AddressSpace {
  std::mutex mutex;  // also guards the handles of physical memory
  std::map<char*, size_t> reservations;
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

constexpr int kReservedPages = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

bool isGranular(size_t value) { return value % kMappingGranularity == 0; }

void requireMeans(const Device& device) {
  if (!device.isHost())
    refuse(hipErrorNotSupported, "virtual memory is supported only on CPU devices");
}

}  // namespace

Device& deviceForMapping(const hipMemAllocationProp& properties) {
  require(properties.type == hipMemAllocationTypePinned &&
          properties.location.type == hipMemLocationTypeDevice);
  Device& device = deviceAt(properties.location.id);
  requireMeans(device);
  return device;
}

PhysicalMemory::PhysicalMemory(const hipMemAllocationProp& properties, size_t bytes)
    : properties_(properties), bytes_(bytes) {
  const Device& device = deviceForMapping(properties);
  require(bytes && isGranular(bytes));
  require(properties.requestedHandleType <= hipMemHandleTypePosixFileDescriptor,
          hipErrorNotSupported);
  require(bytes <= device.freeBytes(), hipErrorOutOfMemory);
  descriptor_ = memfd_create("hipMemCreate", MFD_CLOEXEC);
  if (descriptor_ >= 0 && ftruncate(descriptor_, static_cast<off_t>(bytes)) == 0) return;
  close(descriptor_);
  refuse(hipErrorOutOfMemory);
}

PhysicalMemory::PhysicalMemory(Device& device, int descriptor)
    : properties_{hipMemAllocationTypePinned,
                  hipMemHandleTypePosixFileDescriptor,
                  {hipMemLocationTypeDevice, device.ordinal()}} {
  requireMeans(device);
  struct stat file;
  require(fstat(descriptor, &file) == 0 && file.st_size > 0 && isGranular(file.st_size));
  bytes_ = file.st_size;
  descriptor_ = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  require(descriptor_ >= 0, hipErrorOperatingSystem);
}

PhysicalMemory::~PhysicalMemory() { close(descriptor_); }

int PhysicalMemory::exportDescriptor() const {
  require(properties_.requestedHandleType == hipMemHandleTypePosixFileDescriptor);
  const int copy = dup(descriptor_);
  require(copy >= 0, hipErrorOperatingSystem);
  return copy;
}

hipMemGenericAllocationHandle_t PhysicalMemory::retain(
    const std::shared_ptr<PhysicalMemory>& memory) {
  const std::lock_guard lock(immortal<AddressSpace>().mutex);
  if (memory->references_++ == 0) memory->handle_ = PhysicalHandles::add(memory);
  return memory->handle_;
}

void PhysicalMemory::release(hipMemGenericAllocationHandle_t handle) {
  const std::lock_guard lock(immortal<AddressSpace>().mutex);
  if (--PhysicalHandles::get(handle)->references_ == 0) PhysicalHandles::forget(handle);
}

void* reserveAddresses(size_t bytes, size_t alignment, void* hint) {
  requireMeans(currentDevice());
  require(bytes && isGranular(bytes) && (alignment == 0 || std::has_single_bit(alignment)));
  require(bytes <= PTRDIFF_MAX / 2 && alignment <= PTRDIFF_MAX / 2, hipErrorOutOfMemory);
  alignment = std::max(alignment, kMappingGranularity);
  char* pages = static_cast<char*>(mmap(hint, bytes + alignment, PROT_NONE, kReservedPages, -1, 0));
  require(pages != MAP_FAILED, hipErrorOutOfMemory);
  char* start = reinterpret_cast<char*>(roundUp(reinterpret_cast<uintptr_t>(pages), alignment));
  if (start != pages) munmap(pages, start - pages);
  munmap(start + bytes, pages + alignment - start);
  auto& space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  space.reservations[start] = bytes;
  return start;
}

void freeAddresses(void* start, size_t bytes) {
  auto& space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  const auto found = space.reservations.find(static_cast<char*>(start));
  require(found != space.reservations.end() && found->second == bytes);
  const auto mapping = space.mappings.lower_bound(found->first);
  require(mapping == space.mappings.end() || mapping->first >= found->first + bytes);
  munmap(start, bytes);
  space.reservations.erase(found);
}

void mapMemory(void* start, size_t bytes, size_t offset,
               const std::shared_ptr<PhysicalMemory>& memory) {
  require(bytes && isGranular(bytes | offset | reinterpret_cast<uintptr_t>(start)));
  require(offset <= memory->bytes() && bytes <= memory->bytes() - offset);
  const AllocationPtr allocation =
      describeAllocation(Allocation::Origin::Mapped, backend::MemoryKind::Device,
                         deviceForMapping(memory->properties()), start, bytes);
  auto& space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  const auto after = space.reservations.upper_bound(allocation->start);
  require(after != space.reservations.begin() &&
          allocation->start + bytes <= std::prev(after)->first + std::prev(after)->second);
  require(addAllocation(allocation));
  // Access is recorded but not enforced: a fault on a CPU would end the whole process.
  if (mmap(start, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, memory->descriptor(),
           static_cast<off_t>(offset)) == MAP_FAILED) {
    removeAllocation(*allocation);
    refuse(hipErrorOutOfMemory);
  }
  space.mappings[allocation->start] = {allocation, memory};
}

void unmapMemory(void* start, size_t bytes) {
  for (Device* device : devices()) device->streams().drain();
  auto& space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  for (Mapping* mapping : space.mappingsIn(start, bytes)) {
    const AllocationPtr allocation = mapping->allocation;
    removeAllocation(*allocation);
    space.mappings.erase(allocation->start);
  }
  require(mmap(start, bytes, PROT_NONE, kReservedPages | MAP_FIXED, -1, 0) != MAP_FAILED,
          hipErrorOperatingSystem);
}

void setMappingAccess(void* start, size_t bytes, const Device& device, hipMemAccessFlags flags) {
  requireMeans(device);
  auto& space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  for (Mapping* mapping : space.mappingsIn(start, bytes)) mapping->access[&device] = flags;
}

hipMemAccessFlags mappingAccess(const void* address, const Device& device) {
  auto& space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  return space.mappingAt(address).access[&device];
}

std::shared_ptr<PhysicalMemory> memoryMappedAt(const void* address) {
  auto& space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  return space.mappingAt(address).memory;
}

}  // namespace chip::core
