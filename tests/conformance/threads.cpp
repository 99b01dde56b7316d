// These also run under ThreadSanitizer and AddressSanitizer.
#include <thread>

#include "conformance/fixture.h"

namespace {

constexpr int kThreads = 8;

void countOnOwnStream(int first) {
  const Buffer values(300);
  std::vector<int> result(300);
  must(launch(countFrom, {hipStreamPerThread, 3, 128}, values, first, 300));
  must(hipMemcpyAsync(result.data(), values, values.bytes(), hipMemcpyDeviceToHost,
                      hipStreamPerThread));
  must(hipStreamSynchronize(hipStreamPerThread));
  expect(result == counting(300, first));
}

}  // namespace

TEST_CASE("Unit_hipStreamPerThread_MultiThread", "[threads]") {
  for (int wave = 0; wave < 4; ++wave) inThreads(2 * kThreads, countOnOwnStream);
  const Hold hold(hipStreamPerThread);
  inThreads(1, [](int) { must(hipStreamQuery(hipStreamPerThread)); });
}

TEST_CASE("Unit_hipStreamPerThread_DeviceReset_1", "[threads]") {
  for (int round = 0; round < 3; ++round) {
    REQUIRE_NOTHROW(countOnOwnStream(round));
    inThreads(kThreads, [](int index) {
      int* leftBehind = nullptr;
      must(hipMalloc(&leftBehind, 4096));
      must(launch(countFrom, {hipStreamPerThread, 4, 256}, leftBehind, index, 1024));
    });
    OK(hipDeviceReset());
  }
}

TEST_CASE("Unit_hipMemcpyWithStream_MultiThread", "[threads]") {
  const Stream shared;
  inThreads(kThreads, [&](int index) {
    const Stream own;
    const Buffer first(5000), second(5000);
    for (hipStream_t stream : {shared.handle, own.handle, hipStream_t{}}) {
      const std::vector<int> values = counting(5000, ++index);
      std::vector<int> result(5000);
      must(hipMemcpyWithStream(first, values.data(), first.bytes(), hipMemcpyHostToDevice, stream));
      must(hipMemcpyWithStream(second, first, first.bytes(), hipMemcpyDeviceToDevice, stream));
      must(
          hipMemcpyWithStream(result.data(), second, first.bytes(), hipMemcpyDeviceToHost, stream));
      expect(result == values);
    }
  });
}

TEST_CASE("Unit_hipMemset3DAsync_ConcurrencyMthread", "[threads]") {
  const hipExtent extent{70, 9, 5};
  const Stream shared;
  inThreads(kThreads, [&](int index) {
    const hipPitchedPtr box = given(hipMalloc3D, extent);
    std::vector<char> result(70 * 9 * 5);
    const hipMemcpy3DParms back{.srcPtr = box,
                                .dstPtr = {result.data(), 70, 70, 9},
                                .extent = extent,
                                .kind = hipMemcpyDeviceToHost};
    for (int value : {100, index}) must(hipMemset3DAsync(box, value, extent, shared));
    must(hipMemcpy3DAsync(&back, shared));
    must(hipStreamSynchronize(shared));
    expect(result == std::vector<char>(result.size(), index));
    must(hipFree(box.ptr));
  });
}

TEST_CASE("hipDeviceSynchronize covers the streams of threads that have ended", "[threads]") {
  std::atomic<int> ticks = 0;
  const auto slowTick = [](void* count) {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    tick(count);
  };
  inThreads(kThreads, [&](int) { must(hipLaunchHostFunc(hipStreamPerThread, slowTick, &ticks)); });
  OK(hipDeviceSynchronize());
  CHECK(ticks == kThreads);
}

TEST_CASE("A thread that waits does not stall another", "[threads]") {
  const Stream held(hipStreamNonBlocking), free(hipStreamNonBlocking);
  const Event event;
  const Buffer counter, unrelated;
  const int way = GENERATE(0, 1, 2, 3);
  std::atomic<bool> isWaiting = false;
  std::unique_ptr<Hold> hold;
  inThreads(2, [&](int index) {
    int result = 0;
    if (index == 0) {
      hold = std::make_unique<Hold>(held);
      must(hipEventRecord(event, held));
      isWaiting = true;
      return must(way == 0   ? hipStreamSynchronize(held)
                  : way == 1 ? hipEventSynchronize(event)
                  : way == 2 ? hipDeviceSynchronize()
                             : hipMemcpyWithStream(&result, unrelated, sizeof result,
                                                   hipMemcpyDeviceToHost, held));
    }
    expect(eventually([&] { return isWaiting.load(); }));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    must(launch(nothing, {held}));
    must(launch(addTo, {free}, counter, 8));
    const Stream another;
    must(hipEventRecord(Event(), another));
    must(hipMemcpyWithStream(&result, counter, sizeof result, hipMemcpyDeviceToHost, free));
    hold->release();
    expect(result == 8);
  });
}

TEST_CASE("Threads share one stream, kernel, event and executable", "[threads]") {
  constexpr int kRounds = 50;
  const Buffer counter;
  const Stream stream;
  const Event event;
  const Graph graph(stream, [&] { must(launch(addTo, {stream}, counter, 1)); });
  const Executable executable(graph);
  inThreads(kThreads, [&](int index) {
    // The null stream is ordered with the other, so no update is lost.
    for (int round = 0; round < kRounds; ++round) {
      must(index % 2 ? launch(addTo, {round % 2 ? stream.handle : nullptr}, counter, 1)
                     : hipGraphLaunch(executable, stream));
      must(hipEventRecord(event, stream));
      must(hipStreamWaitEvent(hipStreamPerThread, event));
      if (round % 10 == 0) must(hipEventSynchronize(event));
      hipStreamQuery(stream);
    }
  });
  CHECK(counter.value() == kThreads * kRounds);
}

TEST_CASE("Racing launches in the null stream and a blocking one never overlap", "[threads]") {
  constexpr int kRounds = 300;
  const Buffer<unsigned> value, key(counting<unsigned>(1, 3));
  const Stream stream;
  inThreads(2, [&](int index) {
    for (int round = 0; round < kRounds; ++round)
      must(launch(mixInto, {index ? stream.handle : nullptr}, value, key, 2000));
  });
  CHECK(value.value() == mixed(0, 3, 2 * kRounds * 2000));
}

TEST_CASE("Threads make, use and destroy everything at once", "[threads]") {
  inThreads(kThreads, [](int index) {
    for (int round = 0; round < 5; ++round) {
      const Stream stream(hipStreamNonBlocking);
      const Buffer result(1, Memory::Pinned);
      int* scratch = nullptr;
      std::atomic<int> ticks = 0;
      must(hipMallocAsync(&scratch, 256 << index, stream));
      const Graph graph(stream, [&] {
        must(launch(storeIndirectly, {stream}, {scratch, {}, index + round}));
        must(hipMemcpyAsync(result, scratch, sizeof(int), hipMemcpyDeviceToHost, stream));
        must(hipLaunchHostFunc(stream, tick, &ticks));
      });
      must(hipGraphLaunch(Executable(graph), stream));
      must(hipFreeAsync(scratch, stream));
      must(hipStreamSynchronize(stream));
      expect(result[0] == index + round && ticks == 1);
    }
  });
}

TEST_CASE("Only one of several racing frees succeeds", "[threads]") {
  void* block = nullptr;
  OK(hipMalloc(&block, 64));
  hipStream_t stream = given(hipStreamCreate);
  std::atomic<int> successes = 0;
  inThreads(kThreads, [&](int) { successes += !hipFree(block) + !hipStreamDestroy(stream); });
  CHECK(successes == 2);
}
