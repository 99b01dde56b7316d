// Reserved addresses, and the memory mapped to them.
#include <unistd.h>

#include "conformance/fixture.h"

namespace {

struct Mappable {
  Mappable() {
    const hipError_t code =
        hipMemGetAllocationGranularity(&unit, &wanted, hipMemAllocationGranularityMinimum);
    if (attribute(hipDeviceAttributeVirtualMemoryManagementSupported)) {
      OK(code);
      return;
    }
    FAILS(hipErrorNotSupported, code);
    SKIP("this driver has no virtual memory management");
  }

  char* reserve(size_t bytes, size_t alignment = 0) const {
    return static_cast<char*>(given(hipMemAddressReserve, bytes, alignment, nullptr, 0));
  }

  void map(char* start, size_t bytes, hipMemGenericAllocationHandle_t memory) const {
    const hipMemAccessDesc access{wanted.location, hipMemAccessFlagsProtReadWrite};
    OK(hipMemMap(start, bytes, 0, memory, 0));
    OK(hipMemSetAccess(start, bytes, &access, 1));
  }

  hipMemAllocationProp wanted{
      hipMemAllocationTypePinned, hipMemHandleTypeNone, {hipMemLocationTypeDevice, 0}};
  size_t unit = 0;
};

std::vector<int> intsAt(const char* start, size_t count) {
  std::vector<int> values(count);
  OK(hipMemcpy(values.data(), start, count * sizeof(int), hipMemcpyDeviceToHost));
  return values;
}

}  // namespace

TEST_CASE_METHOD(Mappable, "An array grows in place, and moves without a copy",
                 "[virtual-memory]") {
  const size_t before = freeMemory();
  char* start = reserve(4 * unit, 16 * unit);
  CHECK(reinterpret_cast<uintptr_t>(start) % (16 * unit) == 0);
  const auto first = given(hipMemCreate, unit, &wanted, 0);
  const auto second = given(hipMemCreate, unit, &wanted, 0);
  CHECK(freeMemory() == before - 2 * unit);
  map(start, unit, first);
  INVALID(hipMemset(start, 0, 2 * unit));
  map(start + unit, unit, second);

  const unsigned count = 2 * unit / sizeof(int);
  OK(launch(countFrom, {nullptr, count / 256, 256}, reinterpret_cast<int*>(start), 0, count));
  CHECK((intsAt(start, count) == counting(count)));

  OK(hipMemUnmap(start, 2 * unit));
  map(start, unit, second);
  for (auto memory : {first, second}) OK(hipMemRelease(memory));
  OK(launch(addTo, {}, reinterpret_cast<int*>(start), 1));
  CHECK(intsAt(start, 2) == std::vector<int>(2, count / 2 + 1));
  // The memory checker takes a few bytes of its own at a launch.
  const auto unitsUsed = [&] { return (before + unit / 2 - freeMemory()) / unit; };
  CHECK(unitsUsed() == 1);
  OK(hipMemUnmap(start, unit));
  OK(hipMemAddressFree(start, 4 * unit));
  CHECK(unitsUsed() == 0);
}

TEST_CASE_METHOD(Mappable, "Mappings know their memory, and guard their bounds",
                 "[virtual-memory]") {
  hipMemGenericAllocationHandle_t memory = nullptr;
  INVALID(hipMemCreate(&memory, unit + 1, &wanted, 0));
  FAILS(hipErrorOutOfMemory, hipMemCreate(&memory, size_t{1} << 50, &wanted, 0));
  memory = given(hipMemCreate, unit, &wanted, 0);
  char* start = reserve(2 * unit);
  INVALID(hipMemMap(start, 2 * unit, 0, memory, 0));
  INVALID(hipMemMap(start + 2 * unit, unit, 0, memory, 0));
  map(start, unit, memory);
  INVALID(hipMemMap(start, unit, 0, memory, 0));
  CHECK(given(hipMemGetAccess, &wanted.location, start + 5) == hipMemAccessFlagsProtReadWrite);
  CHECK(given(hipMemRetainAllocationHandle, start + 5) == memory);
  CHECK(given(hipMemGetAllocationPropertiesFromHandle, memory).location.id == 0);
  for (int reference = 0; reference < 2; ++reference) OK(hipMemRelease(memory));
  INVALID(hipMemRelease(memory));
  INVALID(hipFree(start));
  INVALID(hipMemAddressFree(start, 2 * unit));
  INVALID(hipMemUnmap(start, 2 * unit));
  OK(hipMemUnmap(start, unit));
  OK(hipMemAddressFree(start, 2 * unit));
}

TEST_CASE_METHOD(Mappable, "Exported memory is the same memory", "[virtual-memory]") {
  constexpr auto kFile = hipMemHandleTypePosixFileDescriptor;
  wanted.requestedHandleType = kFile;
  hipMemGenericAllocationHandle_t memory = nullptr;
  const hipError_t code = hipMemCreate(&memory, unit, &wanted, 0);
  if (!properties().hostNativeAtomicSupported) {
    FAILS(hipErrorNotSupported, code);
    SKIP("this driver cannot export physical memory");
  }
  intptr_t file = 0;
  OK(hipMemExportToShareableHandle(&file, memory, kFile, 0));
  const auto imported =
      given(hipMemImportFromShareableHandle, reinterpret_cast<void*>(file), kFile);
  close(static_cast<int>(file));
  char* start = reserve(2 * unit);
  map(start, unit, memory);
  map(start + unit, unit, imported);
  for (auto handle : {memory, imported}) OK(hipMemRelease(handle));
  OK(hipMemset(start, 0, 2 * unit));
  OK(launch(addTo, {}, reinterpret_cast<int*>(start), 8));
  CHECK(intsAt(start + unit, 1).front() == 8);
  OK(hipMemUnmap(start, 2 * unit));
  OK(hipMemAddressFree(start, 2 * unit));
}
