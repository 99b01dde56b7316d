// Reserved addresses, physical memory, and mappings between them.
#include <map>

#include "support/descriptor.h"
#include "ze_sim/devices.h"
#include "ze_sim/memory.h"

namespace ze_sim {
namespace {

struct Physical : Object {
  static constexpr const char* kKind = "physical memory";
  ~Physical() override { charge(ZE_MEMORY_TYPE_DEVICE, device, -bytes); }
  uint32_t device;
  size_t bytes;
  std::unique_ptr<chip::Descriptor> file;
};

struct Reservation : Object {
  static constexpr const char* kKind = "reservation";
  Range range;
  int mappings = 0;
};

auto& reservations = *new std::map<const std::byte*, void*>;

// As Intel's driver has it.
size_t pageBytesFor(size_t bytes) { return bytes < (2 << 20) ? 64 << 10 : 2 << 20; }

void requireWholePages(size_t bytes, uintptr_t alsoAligned = 0) {
  require(bytes > 0 && (bytes | alsoAligned) % pageBytesFor(bytes) == 0,
          "a size or an address is not a multiple of the page size");
}

Reservation& reservationAt(ze_context_handle_t context, const void* address, size_t bytes) {
  const auto* start = static_cast<const std::byte*>(address);
  const auto after = reservations.upper_bound(start);
  require(after != reservations.begin(), "the addresses are not reserved");
  Reservation& found = lookUp<Reservation>(std::prev(after)->second);
  require(found.context == &lookUp<Context>(context) &&
              start + bytes <= found.range.start + found.range.bytes,
          "the addresses are not reserved in this context");
  return found;
}

ze_result_t queryPageSize(ze_context_handle_t, ze_device_handle_t, size_t bytes, size_t* page) {
  *page = pageBytesFor(bytes);
  return ZE_RESULT_SUCCESS;
}

ze_result_t reserve(ze_context_handle_t context, const void* hint, size_t bytes, void** address) {
  if (!profile().virtualMemory) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  requireWholePages(bytes, reinterpret_cast<uintptr_t>(hint));
  std::byte* start = bytes < kArenaBytes / 2 ? place(bytes, pageBytesFor(bytes)) : nullptr;
  if (!start) return ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  create<Reservation>(&reservations[start], &lookUp<Context>(context)).range = {start, bytes};
  *address = start;
  return ZE_RESULT_SUCCESS;
}

ze_result_t unreserve(ze_context_handle_t context, const void* start, size_t bytes) {
  const Reservation& reservation = reservationAt(context, start, bytes);
  require(reservation.range.bytes == bytes, "the range is not the whole reservation");
  require(reservation.mappings == 0, "some of the addresses are still mapped");
  vacate(reservation.range.start);
  destroyObject(reservations.extract(reservation.range.start).mapped());
  return ZE_RESULT_SUCCESS;
}

ze_result_t createPhysical(ze_context_handle_t context, ze_device_handle_t device,
                           ze_physical_mem_desc_t* descriptor, ze_physical_mem_handle_t* handle) {
  requireType(descriptor, ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC);
  const size_t bytes = descriptor->size;
  requireWholePages(bytes);
  if (!charge(ZE_MEMORY_TYPE_DEVICE, deviceIndex(device), bytes))
    return ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  Physical& memory = create<Physical>(handle, &lookUp<Context>(context));
  memory.device = deviceIndex(device);
  memory.bytes = bytes;
  memory.file = std::make_unique<chip::Descriptor>(chip::Descriptor::memoryFile("ze-sim", bytes));
  return ZE_RESULT_SUCCESS;
}

ze_result_t destroyPhysical(ze_context_handle_t, ze_physical_mem_handle_t handle) {
  return destroy<Physical>(handle);
}

ze_result_t map(ze_context_handle_t context, const void* address, size_t bytes,
                ze_physical_mem_handle_t handle, size_t offset,
                ze_memory_access_attribute_t access) {
  requireWholePages(bytes, reinterpret_cast<uintptr_t>(address) | offset);
  require(access == ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE, "only read-write access is simulated");
  Reservation& reservation = reservationAt(context, address, bytes);
  Physical& memory = lookUp<Physical>(handle);
  require(offset + bytes <= memory.bytes, "the mapping leaves the physical memory");
  auto* start = static_cast<std::byte*>(const_cast<void*>(address));
  for (size_t done = 0; done < bytes; done += pageBytesFor(0))
    require(!allocationAt(start + done), "some of the addresses are already mapped");
  addAllocation(memory, Allocation::Origin::Mapped, ZE_MEMORY_TYPE_DEVICE, memory.device, start,
                bytes)
      .reservation = &reservation.range;
  ++reservation.mappings;
  overlay({start, bytes}, memory.file->get(), offset);
  return ZE_RESULT_SUCCESS;
}

ze_result_t unmap(ze_context_handle_t context, const void* start, size_t bytes) {
  --reservationAt(context, start, bytes).mappings;
  const Range pages = removeAllocation(context, start, Allocation::Origin::Mapped);
  require(pages.bytes == bytes, "the range is not one whole mapping");
  removeOverlay(pages);
  return ZE_RESULT_SUCCESS;
}

}  // namespace

ZE_SIM_TABLE(VirtualMem, ze_virtual_mem_dditable_t) {
  ZE_SIM_ENTRY(VirtualMem, QueryPageSize, kShared, queryPageSize);
  ZE_SIM_ENTRY(VirtualMem, Reserve, kShared, reserve);
  ZE_SIM_ENTRY(VirtualMem, Free, kReleases, unreserve);
  ZE_SIM_ENTRY(VirtualMem, Map, kShared, map);
  ZE_SIM_ENTRY(VirtualMem, Unmap, kReleases, unmap);
}

ZE_SIM_TABLE(PhysicalMem, ze_physical_mem_dditable_t) {
  ZE_SIM_ENTRY(PhysicalMem, Create, kShared, createPhysical);
  ZE_SIM_ENTRY(PhysicalMem, Destroy, kReleases, destroyPhysical);
}

}  // namespace ze_sim
