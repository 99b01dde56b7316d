#include <thread>

#include "conformance/fixture.h"

TEST_CASE("Unit_hipStreamGetFlags_BasicFunctionalities", "[streams]") {
  const unsigned flags = GENERATE(hipStreamDefault, hipStreamNonBlocking);
  const Stream stream(flags);
  CHECK(asked(hipStreamGetFlags, stream) == flags);
  CHECK(asked(hipStreamGetDevice, stream) == 0);
  CHECK(hipGetStreamDeviceId(stream) == 0);
  for (hipStream_t builtIn : {hipStream_t{}, hipStreamLegacy, hipStreamPerThread})
    CHECK(asked(hipStreamGetFlags, builtIn) == hipStreamDefault);
}

TEST_CASE("Unit_hipStreamCreate_MultistreamBasicFunctionalities", "[streams]") {
  constexpr int kStreams = 32, kEach = 100;
  Buffer values(kStreams * kEach);
  Buffer copies(kStreams * kEach, Memory::Pinned);
  const std::vector<Stream> streams(kStreams);
  for (int i = 0; i < kStreams; ++i) {
    OK(launch(countFrom, {streams[i], 1, 128}, values + i * kEach, i * kEach, kEach));
    OK(hipMemcpyAsync(copies + i * kEach, values + i * kEach, kEach * sizeof(int),
                      hipMemcpyDeviceToHost, streams[i]));
  }
  for (const Stream& stream : streams) OK(hipStreamSynchronize(stream));
  CHECK(std::vector(copies.get(), copies + kStreams * kEach) == counting(kStreams * kEach));
}

TEST_CASE("Priorities are clamped to the device's range", "[streams]") {
  int least = 0, greatest = 0;
  OK(hipDeviceGetStreamPriorityRange(&least, &greatest));
  REQUIRE(greatest < least);
  Buffer counter;
  for (const int wanted : {greatest - 9, 0, least + 9}) {
    hipStream_t stream = given(hipStreamCreateWithPriority, hipStreamDefault, wanted);
    CHECK(asked(hipStreamGetPriority, stream) == std::clamp(wanted, greatest, least));
    OK(launch(addTo, {stream}, counter, 1));
    OK(hipStreamSynchronize(stream));
    OK(hipStreamDestroy(stream));
  }
  CHECK(counter.value() == 3);
}

TEST_CASE("A stream may use every multiprocessor", "[streams]") {
  uint32_t mask[32];
  OK(hipExtStreamGetCUMask(nullptr, 32, mask));
  int bits = 0;
  for (uint32_t word : mask) bits += __builtin_popcount(word);
  CHECK(bits == properties().multiProcessorCount);
}

TEST_CASE("The null stream and blocking streams wait for each other", "[streams]") {
  const Stream created;
  hipStream_t blocking = GENERATE(true, false) ? created.handle : hipStreamPerThread;
  const bool nullIsFirst = GENERATE(true, false);
  hipStream_t first = nullIsFirst ? nullptr : blocking;
  hipStream_t second = nullIsFirst ? blocking : nullptr;
  std::atomic<int> ticks = 0;
  Hold hold(first);
  OK(hipLaunchHostFunc(second, tick, &ticks));
  CHECK(staysBusy(second));
  CHECK(ticks == 0);
  hold.release();
  OK(hipStreamSynchronize(second));
  CHECK(ticks == 1);
}

TEST_CASE("Independent streams run while another is held up", "[streams]") {
  const Stream blocking, otherBlocking, nonBlocking(hipStreamNonBlocking);
  const std::pair<hipStream_t, hipStream_t> pairs[] = {{blocking, otherBlocking},
                                                       {nullptr, nonBlocking},
                                                       {nonBlocking, nullptr},
                                                       {blocking, hipStreamPerThread}};
  const auto [held, running] = pairs[GENERATE(0, 1, 2, 3)];
  Buffer counter;
  int result = 0;
  const Hold hold(held);
  OK(launch(addTo, {running}, counter, 4));
  OK(hipMemcpyWithStream(&result, counter, sizeof result, hipMemcpyDeviceToHost, running));
  CHECK(result == 4);
  FAILS(hipErrorNotReady, hipStreamQuery(held));
}

TEST_CASE("Work starts with no call to push it", "[streams]") {
  Buffer flag(1, Memory::Pinned);
  const Stream stream;
  for (int round = 1; round <= 3; ++round) {
    OK(launch(addTo, {stream}, flag, 1));
    CHECK(eventually([&] { return *static_cast<volatile int*>(flag.get()) == round; }));
  }
}

TEST_CASE("A query tells whether work is pending, and is not an error", "[streams]") {
  const Stream stream;
  hipGetLastError();
  OK(hipStreamQuery(stream));
  Hold hold(stream);
  FAILS(hipErrorNotReady, hipStreamQuery(stream));
  FAILS(hipErrorNotReady, hipStreamQuery(nullptr));
  OK(hipGetLastError());
  hold.release();
  CHECK(eventually([&] { return hipStreamQuery(stream) == hipSuccess; }));
}

TEST_CASE("A destroyed stream finishes its work", "[streams]") {
  Buffer counter;
  hipStream_t stream = given(hipStreamCreateWithFlags, hipStreamNonBlocking);
  Hold hold(stream);
  OK(launch(addTo, {stream}, counter, 3));
  OK(hipStreamDestroy(stream));
  hold.release();
  OK(hipDeviceSynchronize());
  CHECK(counter.value() == 3);
}

TEST_CASE("Callbacks see earlier work and hold up later work", "[streams]") {
  struct Seen {
    int* value;
    hipStream_t stream = nullptr;
    hipError_t status = hipErrorUnknown;
  };
  const auto timesTen = [](hipStream_t stream, hipError_t status, void* data) {
    Seen& seen = *static_cast<Seen*>(data);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    *seen.value *= 10;
    seen = {seen.value, stream, status};
  };
  Buffer value(1, Memory::Pinned);
  const Stream stream;
  Seen seen{value};
  OK(launch(addTo, {stream}, value, 2));
  OK(hipStreamAddCallback(stream, timesTen, &seen, 0));
  OK(launch(addTo, {stream}, value, 3));
  OK(hipStreamSynchronize(stream));
  CHECK(value[0] == 23);
  CHECK(seen.stream == stream.handle);
  OK(seen.status);
}

TEST_CASE("A stream waits for a value that another writes", "[streams]") {
  struct Case {
    unsigned comparison;
    uint32_t value, mask, refused, accepted;
  };
  const Case test = GENERATE(
      Case{hipStreamWaitValueGte, 5, ~0u, 4, 6}, Case{hipStreamWaitValueEq, 5, 0xf, 6, 0x15},
      Case{hipStreamWaitValueAnd, 4, ~0u, 3, 12}, Case{hipStreamWaitValueNor, 1, 3, 2, 1});
  const bool wide = GENERATE(false, true);
  Buffer<uint64_t> word(std::vector<uint64_t>{test.refused},
                        GENERATE(Memory::Device, Memory::Pinned));
  const Stream waiter(hipStreamNonBlocking), writer(hipStreamNonBlocking);
  OK(wide ? hipStreamWaitValue64(waiter, word, test.value, test.comparison, test.mask)
          : hipStreamWaitValue32(waiter, word, test.value, test.comparison, test.mask));
  CHECK(staysBusy(waiter));
  OK(wide ? hipStreamWriteValue64(writer, word, test.accepted, 0)
          : hipStreamWriteValue32(writer, word, test.accepted, 0));
  OK(hipStreamSynchronize(waiter));
  CHECK(word.value() == test.accepted);
}

TEST_CASE("A batch writes and waits in order", "[streams]") {
  Buffer<uint64_t> word;
  constexpr uint64_t kValue = 0x123456789abcdef0;
  hipStreamBatchMemOpParams steps[2] = {};
  steps[0].writeValue = {hipStreamMemOpWriteValue64, word, {.value64 = kValue}};
  steps[1].waitValue = {hipStreamMemOpWaitValue64, word, {.value64 = kValue}, hipStreamWaitValueEq};
  OK(hipStreamBatchMemOp(nullptr, 2, steps, 0));
  CHECK(word.value() == kValue);
}

TEST_CASE("The _spt calls use the thread's own stream", "[streams]") {
  const Stream blocking;
  Buffer value;
  int result = 0;
  const Hold hold(blocking);  // which would hold up the null stream
  OK(hipMemset_spt(value, 1, sizeof(int)));
  OK(hipMemcpy_spt(&result, value, sizeof result, hipMemcpyDeviceToHost));
  CHECK(result == 0x01010101);
  OK(hipStreamSynchronize_spt(nullptr));
  FAILS(hipErrorNotReady, hipStreamQuery_spt(hipStreamLegacy));
}

TEST_CASE("Bad stream arguments are refused", "[streams]") {
  hipStream_t stream = hipStreamPerThread;
  INVALID(hipStreamCreate(nullptr));
  INVALID(hipStreamCreateWithFlags(&stream, 0xff));
  CHECK(stream == nullptr);
  OK(hipStreamCreate(&stream));
  OK(hipStreamDestroy(stream));
  const Stream successor;
  for (hipStream_t bad : {stream, reinterpret_cast<hipStream_t>(&stream)}) {
    FAILS(hipErrorContextIsDestroyed, hipStreamSynchronize(bad));
    FAILS(hipErrorContextIsDestroyed, launch(nothing, {bad}));
    FAILS(hipErrorContextIsDestroyed, hipStreamDestroy(bad));
    FAILS(hipErrorInvalidHandle, hipFreeAsync(nullptr, bad));
    FAILS(hipErrorInvalidHandle, hipStreamWaitEvent(bad, Event()));
  }
  for (hipStream_t bad : {hipStream_t{}, hipStreamLegacy, hipStreamPerThread})
    FAILS(hipErrorInvalidHandle, hipStreamDestroy(bad));
  INVALID(hipStreamGetFlags(successor, nullptr));
  INVALID(hipLaunchHostFunc(successor, nullptr, nullptr));
  INVALID(hipStreamAddCallback(successor, [](hipStream_t, hipError_t, void*) {}, nullptr, 1));
  Buffer words(2);
  INVALID(hipStreamWaitValue32(successor, words, 0, 9));
  INVALID(hipStreamWriteValue64(successor, words + 1, 0, 0));
  INVALID(hipStreamWriteValue32(successor, nullptr, 0, 0));
}
