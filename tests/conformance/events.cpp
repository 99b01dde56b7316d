#include <chrono>
#include <thread>

#include "conformance/fixture.h"

TEST_CASE("An event is done when the work before it is", "[events]") {
  const Event event(GENERATE(as<unsigned>(), hipEventDefault, hipEventBlockingSync,
                             hipEventDisableTiming, hipEventDisableTiming | hipEventInterprocess,
                             hipEventReleaseToDevice, hipEventReleaseToSystem,
                             hipEventDisableSystemFence));
  Buffer value(1, Memory::Pinned);
  const Stream stream;
  OK(hipEventQuery(event));
  OK(hipEventSynchronize(event));
  Hold before(stream);
  OK(launch(addTo, {stream}, value, 6));
  OK(hipEventRecord(event, stream));
  const Hold after(stream);
  FAILS(hipErrorNotReady, hipEventQuery(event));
  before.release();
  OK(hipEventSynchronize(event));
  CHECK(value[0] == 6);
  OK(hipEventQuery(event));
}

TEST_CASE("A wait keeps the record that it saw", "[events]") {
  const Stream first(hipStreamNonBlocking), second(hipStreamNonBlocking),
      waiter(hipStreamNonBlocking);
  hipEvent_t event = given(hipEventCreate);
  Hold holdFirst(first);
  const Hold holdSecond(second);
  OK(hipEventRecord(event, first));
  OK(hipStreamWaitEvent(waiter, event));
  OK(hipEventRecord(event, GENERATE(true, false) ? second.handle : hipStreamPerThread));
  OK(hipEventDestroy(event));
  CHECK(staysBusy(waiter));
  holdFirst.release();
  OK(hipStreamSynchronize(waiter));
}

TEST_CASE("An event in the null stream covers blocking streams", "[events]") {
  const Stream stream;
  const Event event;
  Hold hold(stream);
  OK(hipEventRecord(event));
  CHECK(staysBusy(nullptr));
  FAILS(hipErrorNotReady, hipEventQuery(event));
  hold.release();
  OK(hipEventSynchronize(event));
}

TEST_CASE("An event outlives its stream", "[events]") {
  const Event event;
  std::atomic<int> ticks = 0;
  hipStream_t stream = given(hipStreamCreate);
  OK(hipLaunchHostFunc(stream, tick, &ticks));
  OK(hipEventRecord(event, stream));
  OK(hipStreamDestroy(stream));
  OK(hipEventSynchronize(event));
  CHECK(ticks == 1);
  OK(hipDeviceSynchronize());
  OK(hipStreamWaitEvent(nullptr, event));
}

TEST_CASE("Elapsed time is the device's, not the host's", "[events]") {
  using Clock = std::chrono::steady_clock;
  const Stream stream;
  const Event start, stop;
  const Clock::time_point began = Clock::now();
  OK(hipEventRecord(start, stream));
  OK(hipEventSynchronize(start));
  Hold hold(stream);
  OK(hipEventRecord(stop, stream));
  float milliseconds = 0;
  FAILS(hipErrorNotReady, hipEventElapsedTime(&milliseconds, start, stop));
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  hold.release();
  OK(hipEventSynchronize(stop));
  const std::chrono::duration<float, std::milli> whole = Clock::now() - began;
  OK(hipEventElapsedTime(&milliseconds, start, stop));
  CHECK(milliseconds > 45);
  CHECK(milliseconds < whole.count() * 1.1f);
  CHECK(given(hipEventElapsedTime, stop.handle, start.handle) == -milliseconds);
}

TEST_CASE("Elapsed time covers a kernel", "[events]") {
  Buffer<unsigned> value;
  const Event start, stop;
  OK(launch(mixInto, {}, value, value, 1));
  OK(hipEventRecord(start));
  OK(launch(mixInto, {}, value, value, 3'000'000));  // dependent steps, each a nanosecond or more
  OK(hipEventRecord(stop));
  OK(hipEventSynchronize(stop));
  CHECK(given(hipEventElapsedTime, start.handle, stop.handle) > 1);
}

TEST_CASE("Bad event arguments are refused", "[events]") {
  hipEvent_t event = nullptr;
  INVALID(hipEventCreate(nullptr));
  INVALID(hipEventCreateWithFlags(&event, 0x100));
  INVALID(hipEventCreateWithFlags(&event, hipEventInterprocess));
  FAILS(hipErrorInvalidHandle, hipEventDestroy(event));
  OK(hipEventCreate(&event));
  OK(hipEventDestroy(event));
  FAILS(hipErrorContextIsDestroyed, hipEventDestroy(event));
  FAILS(hipErrorInvalidHandle, hipEventRecord(event));
  FAILS(hipErrorInvalidHandle, hipEventQuery(event));
  FAILS(hipErrorInvalidHandle, hipStreamWaitEvent(nullptr, event));

  const Event timed, untimed(hipEventDisableTiming), unrecorded;
  OK(hipEventRecord(timed));
  OK(hipEventRecord(untimed));
  OK(hipDeviceSynchronize());
  float milliseconds = 0;
  FAILS(hipErrorInvalidHandle, hipEventElapsedTime(&milliseconds, timed, untimed));
  FAILS(hipErrorInvalidHandle, hipEventElapsedTime(&milliseconds, unrecorded, timed));
  INVALID(hipEventElapsedTime(nullptr, timed, timed));
  INVALID(hipStreamWaitEvent(nullptr, timed, 8));
}
