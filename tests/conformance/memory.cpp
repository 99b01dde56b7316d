#include <unistd.h>

#include <random>

#include "conformance/nodes.h"

TEST_CASE("Stress_hipMalloc", "[memory]") {
  const size_t freeBefore = freeMemory();
  std::mt19937 random(1);
  struct Live {
    unsigned char* start;
    size_t bytes;
    unsigned char mark;
  };
  std::vector<Live> live;
  const auto freeOne = [&] {
    std::swap(live[random() % live.size()], live.back());
    const Live block = live.back();
    live.pop_back();
    for (size_t offset : {size_t{0}, block.bytes - 1}) {
      unsigned char byte = 0;
      OK(hipMemcpy(&byte, block.start + offset, 1, hipMemcpyDeviceToHost));
      REQUIRE(byte == block.mark);
    }
    OK(hipFree(block.start));
  };
  for (int step = 0; step < 600; ++step) {
    Live block{nullptr, 1 + random() % (size_t{1} << random() % 23),
               static_cast<unsigned char>(step)};
    OK(hipMalloc(&block.start, block.bytes));
    REQUIRE(reinterpret_cast<uintptr_t>(block.start) % 256 == 0);
    OK(hipMemset(block.start, block.mark, block.bytes));
    live.push_back(block);
    if (random() % 3) freeOne();
  }
  while (!live.empty()) freeOne();
  CHECK(freeMemory() + kDriverBytes >= freeBefore);
}

TEST_CASE("Free memory follows allocations", "[memory]") {
  constexpr size_t kBytes = 256 << 20;
  const size_t before = freeMemory();
  void* block = nullptr;
  OK(hipMalloc(&block, kBytes));
  CHECK(freeMemory() + kBytes - before + kDriverBytes < 2 * kDriverBytes);
  OK(hipFree(block));
  CHECK(freeMemory() - before + kDriverBytes < 2 * kDriverBytes);
  CHECK(before <= properties().totalGlobalMem);
}

TEST_CASE("Running out of memory leaves a null pointer and a usable runtime", "[memory]") {
  void* pointer = &pointer;
  for (size_t bytes : {properties().totalGlobalMem + 1, SIZE_MAX}) {
    FAILS(hipErrorOutOfMemory, hipMalloc(&pointer, bytes));
    CHECK(pointer == nullptr);
    FAILS(hipErrorOutOfMemory, hipMallocAsync(&pointer, bytes, nullptr));
  }
  FAILS(hipErrorOutOfMemory, hipHostMalloc(&pointer, SIZE_MAX));
  FAILS(hipErrorOutOfMemory, hipMallocManaged(&pointer, SIZE_MAX));
  OK(hipFree(pointer));
  CHECK(Buffer(counting(5)).values() == counting(5));
}

TEST_CASE("One allocation can take most of a card", "[.whole-card]") {
  if (properties().integrated) SKIP("the device has no memory of its own");
  const size_t bytes = freeMemory() / 10 * 9 | 1;
  const Buffer<char> whole(bytes);
  char* const end = whole.get() + bytes;
  OK(hipMemset(whole, 3, bytes));
  OK(hipMemcpy(whole.get() + 1, "ab", 2, hipMemcpyDefault));
  OK(hipMemcpy(end - bytes / 2 - 1, whole, bytes / 2, hipMemcpyDefault));
  std::string got(5, 0);
  OK(hipMemcpy(got.data(), end - bytes / 2 - 1, 4, hipMemcpyDefault));
  OK(hipMemcpy(got.data() + 4, end - 1, 1, hipMemcpyDefault));
  CHECK(got == "\3ab\3\3");
  void* more = nullptr;
  FAILS(hipErrorOutOfMemory, hipMalloc(&more, bytes / 4));
}

TEST_CASE("What is reported free can be had, also from under pools and pending frees",
          "[.exhaustion]") {
  const size_t before = freeMemory(), piece = before / 16 >> 21 << 21;
  const auto pool = given(hipDeviceGetDefaultMemPool, 0);
  uint64_t threshold = UINT64_MAX;
  OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
  const Stream stream;
  std::vector<void*> blocks(15);
  for (void*& block : blocks) OK(hipMallocAsync(&block, piece, stream));
  CHECK(freeMemory() <= before - 15 * piece);

  // The frees are still behind this when the memory is needed.
  OK(hipLaunchHostFunc(stream, [](void*) { usleep(50'000); }, nullptr));
  for (void* block : blocks) OK(hipFreeAsync(block, stream));
  for (void*& block : blocks) OK(hipMalloc(&block, piece));
  CHECK(freeMemory() <= before - 15 * piece);

  // An array or a graph's memory waits for them too.
  OK(hipLaunchHostFunc(stream, [](void*) { usleep(50'000); }, nullptr));
  for (void* block : blocks) OK(hipFreeAsync(block, stream));
  {
    const Graph graph;
    for (int count = 0; count < 2; ++count) {
      hipMemAllocNodeParams allocation = allocating(piece);
      add(hipGraphAddMemAllocNode, graph, {}, &allocation);
    }
  }
  threshold = 0;
  OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
  OK(hipStreamSynchronize(stream));
  CHECK(freeMemory() >= before - piece / 16);
}

TEST_CASE("A free takes only the start of a live allocation", "[memory]") {
  char* block = nullptr;
  OK(hipMalloc(&block, 0));
  CHECK(block == nullptr);
  OK(hipMalloc(&block, 512));
  INVALID(hipFree(block + 256));
  INVALID(hipFree(&block));
  INVALID(hipHostFree(block));
  OK(hipFree(block));
  INVALID(hipFree(block));
  INVALID(hipMemset(block, 0, 1));
  INVALID(hipMemcpy(block, &block, 1, hipMemcpyDefault));
  INVALID(hipMalloc(static_cast<void**>(nullptr), 4));
}

TEST_CASE("A free waits for the kernels that use the memory", "[memory]") {
  const Stream stream(hipStreamNonBlocking);
  std::atomic<int> ticks = 0;
  unsigned* value = nullptr;
  OK(hipMalloc(&value, sizeof *value));
  OK(launch(mixInto, {stream}, value, value, 1'000'000));
  OK(hipLaunchHostFunc(stream, tick, &ticks));
  OK(hipFree(value));
  CHECK(ticks == 1);
}

TEST_CASE("Host and kernels see each other's writes at synchronisation points", "[memory]") {
  const Memory memory = GENERATE(Memory::Pinned, Memory::Managed, Memory::Registered);
  Buffer values(1000, memory);
  int* mapped = values;
  if (GENERATE(true, false))
    OK(hipHostGetDevicePointer(reinterpret_cast<void**>(&mapped), values, 0));
  const Stream stream;
  const Event event;
  const std::function<hipError_t()> waits[] = {
      hipDeviceSynchronize, [&] { return hipStreamSynchronize(stream); },
      [&] { return hipEventRecord(event, stream), hipEventSynchronize(event); }};
  const bool mayWriteMeanwhile =
      memory != Memory::Managed || attribute(hipDeviceAttributeConcurrentManagedAccess);
  for (const auto& wait : waits) {
    values[500] = 10;
    values[501] = mayWriteMeanwhile ? 0 : 77;
    OK(launch(addTo, {stream}, mapped + 500, 5));
    if (mayWriteMeanwhile) values[501] = 77;
    OK(wait());
    CHECK(values[500] == 15);
    CHECK(values[501] == 77);
  }
  const Buffer source(counting(1000));
  OK(hipMemcpyAsync(values, source, source.bytes(), hipMemcpyDeviceToHost, stream));
  OK(launch(addTo, {stream}, mapped + 999, 1));
  OK(hipMemsetAsync(mapped, 1, sizeof(int), stream));
  OK(hipStreamSynchronize(stream));
  CHECK(values[999] == 1000);
  CHECK(values[0] == 0x01010101);
}

TEST_CASE("Registering memory checks its range", "[memory]") {
  std::vector<char> bytes(1024);
  OK(hipHostRegister(&bytes[256], 256, hipHostRegisterMapped));
  FAILS(hipErrorHostMemoryAlreadyRegistered, hipHostRegister(&bytes[0], 257, 0));
  FAILS(hipErrorHostMemoryAlreadyRegistered, hipHostRegister(&bytes[511], 2, 0));
  FAILS(hipErrorHostMemoryNotRegistered, hipHostUnregister(&bytes[257]));
  CHECK(given(hipHostGetFlags, &bytes[300]) == hipHostRegisterMapped);
  INVALID(hipFree(&bytes[256]));
  OK(hipHostUnregister(&bytes[256]));
  FAILS(hipErrorHostMemoryNotRegistered, hipHostUnregister(&bytes[256]));
  INVALID(hipHostRegister(nullptr, 4, 0));
  INVALID(hipHostRegister(&bytes[0], 0, 0));
  INVALID(hipHostRegister(&bytes[0], size_t{1} << 46, 0));
}

TEST_CASE("Allocation flags are checked and kept", "[memory]") {
  void* block = nullptr;
  constexpr unsigned kFlags = hipHostMallocMapped | hipHostMallocWriteCombined;
  OK(hipHostAlloc(&block, 64, kFlags));
  CHECK(given(hipHostGetFlags, block) == kFlags);
  OK(hipFreeHost(block));
  INVALID(hipHostMalloc(&block, 64, hipHostMallocCoherent | hipHostMallocNonCoherent));
  INVALID(hipMallocManaged(&block, 64, hipMemAttachSingle));
  INVALID(hipExtMallocWithFlags(&block, 16, hipMallocSignalMemory));
  OK(hipExtMallocWithFlags(&block, 8, hipMallocSignalMemory));
  OK(hipStreamWriteValue64(nullptr, block, 9, 0));
  OK(hipDeviceSynchronize());
  CHECK(*static_cast<uint64_t*>(block) == 9);
  OK(hipFree(block));
}

TEST_CASE("Pointer attributes describe each kind of memory", "[memory]") {
  const auto [memory, type] =
      GENERATE(table<Memory, hipMemoryType>({{Memory::Device, hipMemoryTypeDevice},
                                             {Memory::Pinned, hipMemoryTypeHost},
                                             {Memory::Managed, hipMemoryTypeManaged},
                                             {Memory::Registered, hipMemoryTypeHost}}));
  const Buffer values(25, memory);
  int* inside = values + 7;
  const hipPointerAttribute_t attributes = given(hipPointerGetAttributes, inside);
  CHECK(attributes.type == type);
  CHECK(attributes.device == 0);
  CHECK(attributes.hostPointer == (memory == Memory::Device ? nullptr : inside));
  CHECK(attributes.isManaged == (memory == Memory::Managed));
  void* onHost = nullptr;
  FAILS(memory == Memory::Device ? hipErrorInvalidValue : hipSuccess,
        hipPointerGetAttribute(&onHost, HIP_POINTER_ATTRIBUTE_HOST_POINTER, inside));
  CHECK(onHost == attributes.hostPointer);
  int coherency = -1;
  OK(hipMemRangeGetAttribute(&coherency, 4, hipMemRangeAttributeCoherencyMode, inside, 4));
  CHECK((coherency == hipMemRangeCoherencyModeCoarseGrain) == (memory == Memory::Device));
  OK(launch(addTo, {}, static_cast<int*>(attributes.devicePointer), 3));
  CHECK(values.values()[7] == 3);

  void* start = nullptr;
  size_t bytes = 0;
  hipPointer_attribute wanted[] = {HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                   HIP_POINTER_ATTRIBUTE_RANGE_SIZE};
  void* answers[] = {&start, &bytes};
  OK(hipDrvPointerGetAttributes(2, wanted, answers, inside));
  CHECK((start == values.get() && bytes == 100));
  CHECK(given(hipMemGetAddressRange, nullptr, inside) == values.get());
  CHECK(asked(hipMemPtrGetInfo, values.get()) == 100);
  unsigned syncs = 1;
  OK(hipPointerSetAttribute(&syncs, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, inside));
  OK(hipPointerGetAttribute(&(syncs = 0), HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, inside));
  CHECK(syncs == 1);

  CHECK(given(hipPointerGetAttributes, &bytes).type == hipMemoryTypeUnregistered);
  INVALID(hipPointerGetAttribute(&syncs, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, &bytes));
  FAILS(hipErrorNotFound, hipMemGetAddressRange(&start, &bytes, &bytes));
}

TEST_CASE("Advice and prefetches are remembered by page", "[memory]") {
  constexpr size_t kPage = 4096;
  const Buffer<char> pages(4 * kPage, Memory::Managed);
  const auto ask = [&](hipMemRangeAttribute attribute, size_t firstPage, size_t count) {
    int value = -9;
    must(hipMemRangeGetAttribute(&value, sizeof value, attribute, pages + firstPage * kPage,
                                 count * kPage));
    return value;
  };
  OK(hipMemAdvise(pages + kPage, 2 * kPage, hipMemAdviseSetReadMostly, 0));
  OK(hipMemAdvise(pages, kPage, hipMemAdviseSetPreferredLocation, hipCpuDeviceId));
  OK(hipMemAdvise(pages, 4 * kPage, hipMemAdviseSetAccessedBy, 0));
  OK(hipMemPrefetchAsync(pages, 2 * kPage, 0));
  CHECK(ask(hipMemRangeAttributeReadMostly, 1, 2) == 1);
  CHECK(ask(hipMemRangeAttributeReadMostly, 0, 2) == 0);
  CHECK(ask(hipMemRangeAttributePreferredLocation, 0, 1) == hipCpuDeviceId);
  CHECK(ask(hipMemRangeAttributePreferredLocation, 0, 2) == hipInvalidDeviceId);
  CHECK(ask(hipMemRangeAttributeAccessedBy, 0, 4) == 0);
  CHECK(ask(hipMemRangeAttributeLastPrefetchLocation, 0, 2) == 0);
  CHECK(ask(hipMemRangeAttributeLastPrefetchLocation, 1, 2) == hipInvalidDeviceId);
  OK(hipStreamAttachMemAsync(hipStreamPerThread, pages));

  INVALID(hipMemPrefetchAsync(pages, 5 * kPage, 0));
  FAILS(hipErrorInvalidDevice, hipMemPrefetchAsync(pages, kPage, 99));
  INVALID(hipMemAdvise(Buffer(), 4, hipMemAdviseSetReadMostly, 0));
  INVALID(hipStreamAttachMemAsync(nullptr, pages));
}

TEST_CASE("A buffer's ID has 32 bits", "[memory]") {
  const Buffer first, second;
  unsigned ids[3] = {0, 0, 7};
  OK(hipPointerGetAttribute(&ids[1], HIP_POINTER_ATTRIBUTE_BUFFER_ID, second));
  OK(hipPointerGetAttribute(&ids[0], HIP_POINTER_ATTRIBUTE_BUFFER_ID, first));
  CHECK((ids[0] != ids[1] && ids[1] != 0 && ids[2] == 7));
}
