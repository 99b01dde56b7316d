#include "conformance/fixture.h"

namespace {

constexpr hipMemLocation kDevice{hipMemLocationTypeDevice, 0};
constexpr size_t kMiB = 1 << 20;

struct Pool : Scoped<hipMemPool_t, hipMemPoolDestroy> {
  explicit Pool(uint64_t threshold, size_t maxBytes = 0) {
    const hipMemPoolProps wanted{
        .allocType = hipMemAllocationTypePinned, .location = kDevice, .maxSize = maxBytes};
    must(hipMemPoolCreate(&handle, &wanted));
    must(hipMemPoolSetAttribute(handle, hipMemPoolAttrReleaseThreshold, &threshold));
  }

  int* take(size_t bytes, hipStream_t stream) const {
    int* block = nullptr;
    must(hipMallocFromPoolAsync(&block, bytes, handle, stream));
    return block;
  }
  uint64_t figure(hipMemPoolAttr attribute) const {
    uint64_t value = 0;
    must(hipMemPoolGetAttribute(handle, attribute, &value));
    return value;
  }
};

}  // namespace

TEST_CASE("A freed block is reused at once by its own stream, and by others only when safe",
          "[pools]") {
  const Pool pool(UINT64_MAX);
  const Stream stream(hipStreamNonBlocking), other(hipStreamNonBlocking);
  const Buffer result(1, Memory::Pinned);
  Hold hold(stream);
  int* first = pool.take(kMiB, stream);
  OK(launch(countFrom, {stream}, first, 42, 1));
  OK(hipMemcpyAsync(result, first, sizeof(int), hipMemcpyDeviceToHost, stream));
  OK(hipFreeAsync(first, stream));
  int* elsewhere = pool.take(kMiB, other);
  CHECK(elsewhere != first);
  CHECK(pool.take(kMiB, stream) == first);
  OK(hipMemsetAsync(first, 0, kMiB, stream));
  OK(hipFreeAsync(first, stream));
  hold.release();
  OK(hipStreamSynchronize(stream));
  CHECK(result[0] == 42);
  CHECK(pool.take(kMiB, other) == first);
  OK(hipFree(first));
  OK(hipFree(elsewhere));
  INVALID(hipFreeAsync(first, stream));
}

TEST_CASE("A stream reuses what was freed before an event that it waits for", "[pools]") {
  const Pool pool(UINT64_MAX);
  int follows = GENERATE(0, 1);
  OK(hipMemPoolSetAttribute(pool, hipMemPoolReuseFollowEventDependencies, &follows));
  const Stream producer(hipStreamNonBlocking), consumer(hipStreamNonBlocking);
  const Event event;
  Hold hold(producer);
  int *early = pool.take(kMiB, producer), *late = pool.take(kMiB, producer);
  OK(hipFreeAsync(early, producer));
  OK(hipEventRecord(event, producer));
  OK(hipFreeAsync(late, producer));
  OK(hipStreamWaitEvent(consumer, event));
  int *first = pool.take(kMiB, consumer), *second = pool.take(kMiB, consumer);
  CHECK((first == early) == follows);
  CHECK((first != late && second != late));
  hold.release();
  for (int* block : {first, second}) OK(hipFree(block));
}

TEST_CASE("A pool keeps memory up to its threshold", "[pools]") {
  const uint64_t threshold = GENERATE(0, 2 * kMiB);
  const Pool pool(threshold);
  int* blocks[3];
  for (int*& block : blocks) block = pool.take(kMiB, nullptr);
  CHECK(pool.figure(hipMemPoolAttrUsedMemCurrent) == 3 * kMiB);
  for (int* block : blocks) OK(hipFreeAsync(block, nullptr));
  OK(hipStreamSynchronize(nullptr));
  CHECK(pool.figure(hipMemPoolAttrUsedMemCurrent) == 0);
  CHECK(pool.figure(hipMemPoolAttrUsedMemHigh) == 3 * kMiB);
  CHECK(pool.figure(hipMemPoolAttrReservedMemCurrent) == threshold);
  OK(hipMemPoolTrimTo(pool, 0));
  CHECK(pool.figure(hipMemPoolAttrReservedMemCurrent) == 0);
  uint64_t zero = 0;
  OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReservedMemHigh, &zero));
  CHECK(pool.figure(hipMemPoolAttrReservedMemHigh) == 0);
  INVALID(hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemCurrent, &zero));
}

TEST_CASE("A pool's size can be limited", "[pools]") {
  const Pool pool(0, 2 * kMiB);
  void* block = nullptr;
  FAILS(hipErrorOutOfMemory, hipMallocFromPoolAsync(&block, 3 * kMiB, pool, nullptr));
  OK(hipFree(pool.take(2 * kMiB, nullptr)));
}

TEST_CASE("hipMallocAsync uses the current pool, whose blocks outlive it", "[pools]") {
  hipMemPool_t initial = given(hipDeviceGetDefaultMemPool, 0);
  INVALID(hipMemPoolDestroy(initial));
  int* block = nullptr;
  {
    const Pool pool(0);
    OK(hipDeviceSetMemPool(0, pool));
    OK(hipMallocAsync(&block, 64, nullptr));
    hipMemPool_t owner = nullptr;
    OK(hipPointerGetAttribute(&owner, HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE, block));
    CHECK(owner == pool.handle);
    hipMemLocation location = kDevice;
    CHECK(given(hipMemPoolGetAccess, owner, &location) == hipMemAccessFlagsProtReadWrite);
    const hipMemAccessDesc none{kDevice, hipMemAccessFlagsProtNone};
    FAILS(hipErrorInvalidDevice, hipMemPoolSetAccess(pool, &none, 1));
  }
  CHECK(given(hipDeviceGetMemPool, 0) == initial);
  int value = 0;
  OK(launch(countFrom, {}, block, 6, 1));
  OK(hipMemcpy(&value, block, sizeof value, hipMemcpyDeviceToHost));
  CHECK(value == 6);
  OK(hipFreeAsync(block, nullptr));
}

TEST_CASE("hipFreeAsync holds ordinary device memory until the stream gets there", "[pools]") {
  const Stream stream;
  void *block = nullptr, *next = nullptr;
  OK(hipMalloc(&block, 512));
  Hold hold(stream);
  OK(hipFreeAsync(block, stream));
  OK(hipMalloc(&next, 512));
  CHECK(next != block);
  hold.release();
  OK(hipFree(next));
}
