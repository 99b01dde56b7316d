// A kernel that runs on and on in one stream holds up nothing in another.
#include <catch2/generators/catch_generators_range.hpp>
#include <list>
#include <map>

#include "conformance/fixture.h"

namespace {

constexpr size_t kStagedCount = 4 << 20;

// Each ends only once the stream's work has.
struct Waits {
  const Stream other;
  const Event start, end, untimed{hipEventDisableTiming};
  const Buffer<> counter, large{kStagedCount};
  std::atomic<int> ticks = 0;
  int stagedCopies = 1;
  std::list<Buffer<>> pinned;

  void forStream(hipStream_t stream) { must(hipStreamSynchronize(stream)); }

  void forEvent(hipStream_t stream) {
    must(hipEventRecord(untimed, stream));
    must(hipEventSynchronize(untimed));
  }

  void forElapsedTime(hipStream_t stream) {
    must(hipEventRecord(start, stream));
    must(hipEventRecord(end, stream));
    must(hipEventSynchronize(end));
    expect(given(hipEventElapsedTime, start.handle, end.handle) >= 0);
  }

  void inOtherStream(hipStream_t stream) { throughEvent(untimed, stream); }
  void inOtherStreamTimed(hipStream_t stream) { throughEvent(end, stream); }

  void forCopy(hipStream_t stream) {
    int value = 0;
    must(hipMemcpyWithStream(&value, counter, sizeof value, hipMemcpyDeviceToHost, stream));
    expect(value > 0);
  }

  void forStagedCopy(hipStream_t stream) {
    std::vector<int> values(kStagedCount, -1);
    must(hipMemsetAsync(large, 0, large.bytes(), stream));
    for (int copy = 0; copy < stagedCopies; ++copy)
      must(hipMemcpyWithStream(values.data(), large, large.bytes(), hipMemcpyDeviceToHost, stream));
    expect(values.back() == 0);
    // Enough to earn more threads, and so more buffers, than the first round had.
    stagedCopies = 4;
  }

  // Each is too large for what is pinned already.
  void afterPinning(hipStream_t stream) {
    constexpr size_t kCount = size_t{40} << 20;
    pinned.emplace_back(kCount, Memory::Pinned);
    forStream(stream);
  }

  void forHostFunction(hipStream_t stream) {
    must(hipLaunchHostFunc(stream, tick, &ticks));
    must(hipStreamSynchronize(stream));
    expect(ticks > 0);
  }

  void throughEvent(hipEvent_t event, hipStream_t stream) {
    must(hipEventRecord(event, stream));
    must(hipStreamWaitEvent(other, event));
    must(hipStreamSynchronize(stream));
    must(hipStreamSynchronize(other));
  }
};

// On two cores, Intel's CPU driver runs a second stream only in a thread that waits for it. So a
// query would not do, nor a wait for the other stream alone.
const std::map<std::string, void (Waits::*)(hipStream_t)> kWaits{
    {"stream", &Waits::forStream},
    {"event", &Waits::forEvent},
    {"elapsed time", &Waits::forElapsedTime},
    {"other stream", &Waits::inOtherStream},
    {"other stream, timed", &Waits::inOtherStreamTimed},
    {"copy", &Waits::forCopy},
    {"fill and staged copy", &Waits::forStagedCopy},
    {"pinning", &Waits::afterPinning},
    {"host function", &Waits::forHostFunction}};

}  // namespace

TEST_CASE("Kernels in independent streams overlap", "[streams]") {
  if (properties().multiProcessorCount < 2) SKIP("the device runs one block at a time");
  const auto way = GENERATE(from_range(kWaits));
  CAPTURE(way.first);
  Waits waits;
  const Buffer pinned(3, Memory::Pinned);
  volatile int* flags = pinned;
  int* const rounds = pinned.get() + 2;
  const Stream spinning, running;
  const auto runRound = [&] {
    must(launch(addTo, {running}, waits.counter, 1));
    must(launch(addTo, {running}, rounds, 1));
    (waits.*way.second)(running);
  };
  // Building a kernel, or any other first use, may wait for the device.
  runRound();
  OK(launch(awaitFlag, {spinning}, flags));
  CHECK(eventually([&] { return flags[0] == 1; }));
  std::atomic<bool> isDone = false;
  inThreads(2, [&](int index) {
    if (index == 0) {
      runRound();
      expect(*rounds == 2);
      isDone = true;
      return;
    }
    const bool overlapped = eventually([&] { return isDone.load(); });
    flags[1] = 1;
    expect(overlapped);
  });
  CHECK(waits.counter.value() == 2);
}
