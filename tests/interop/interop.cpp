// What is lent to a program that calls the driver itself, and what is adopted from it.
#include <unistd.h>

#include <cstring>
#include <utility>

#include "conformance/fixture.h"
#include "interop/raw.h"

namespace {

constexpr int kCount = 400'000;  // enough for a copy engine
constexpr size_t kBytes = kCount * sizeof(int);

struct Lent {
  const chipNativeDevice native = given(chipDeviceGetNative, 0);
  const std::unique_ptr<Raw> raw =
      (native.api == chipNativeApiOpenCL ? rawOpenCl : rawLevelZero)(&native);
  const Buffer<> source{kCount}, target{kCount};
};

// Slowly, so that whatever fails to wait for it reads the old values.
void writeLate(hipStream_t stream, int* values, int first) {
  OK(hipLaunchHostFunc(stream, [](void*) { usleep(30'000); }, nullptr));
  OK(launch(countFrom, {stream, kCount / 256 + 1, 256}, values, first, kCount));
}

// An event of the driver's that is reached once the values are written.
void* lateEvent(const Event& event, hipStream_t stream, int* values, int first) {
  auto* scratch = reinterpret_cast<unsigned*>(values);
  OK(launch(mixInto, {stream}, scratch, scratch, 5'000'000));
  OK(launch(countFrom, {stream, kCount / 256 + 1, 256}, values, first, kCount));
  OK(hipEventRecord(event, stream));
  return given(chipEventGetNative, event.handle);
}

}  // namespace

TEST_CASE_METHOD(Lent, "The driver's commands follow HIP's in a stream, and HIP's follow them",
                 "[lent]") {
  const Stream stream(hipStreamNonBlocking);
  const Buffer pinned(counting(kCount, 9), Memory::Pinned);
  OK(hipMemcpyAsync(source, pinned, kBytes, hipMemcpyDefault, stream));
  void* queue = given(chipStreamGetNative, stream.handle);
  raw->copy(queue, target, source, kBytes);
  OK(hipStreamSynchronize(stream));
  CHECK((target.values() == counting(kCount, 9)));

  const Event start, stop;
  OK(hipEventRecord(start, stream));
  writeLate(stream, source, 1);
  raw->copy(queue, target, source, kBytes);
  OK(launch(addTo, {stream}, target, 5));
  OK(hipEventRecord(stop, stream));
  OK(hipEventSynchronize(stop));
  CHECK(target.value() == 6);
  CHECK(given(hipEventElapsedTime, start.handle, stop.handle) > 20);
  CHECK(given(chipStreamGetNative, stream.handle) == queue);
}

TEST_CASE_METHOD(Lent, "Every way to wait covers what only the driver was told of", "[lent]") {
  const int way = GENERATE(0, 1, 2, 3, 4, 5);
  CAPTURE(way);
  Stream stream;
  const Stream other(hipStreamNonBlocking);
  void* queue = given(chipStreamGetNative, stream.handle);
  OK(hipDeviceSynchronize());
  const Event event, after;
  std::vector<int> copy(kCount);
  raw->copy(queue, copy.data(), source, kBytes, lateEvent(event, other, source, 2));
  if (way == 0) OK(hipStreamSynchronize(stream));
  if (way == 1) CHECK(eventually([&] { return hipStreamQuery(stream) == hipSuccess; }));
  if (way == 2) OK(hipStreamSynchronize(nullptr));
  if (way == 3) target.values();
  if (way == 4) OK(hipStreamDestroy(std::exchange(stream.handle, nullptr)));
  if (way == 5) {
    OK(hipEventRecord(after, nullptr));
    OK(hipEventSynchronize(after));
  }
  CHECK((copy == counting(kCount, 2)));
}

TEST_CASE_METHOD(Lent, "The null stream's rules hold for the driver's commands", "[lent]") {
  const Stream blocking;
  const bool lendsNull = GENERATE(false, true);
  hipStream_t lent = lendsNull ? nullptr : blocking.handle;
  hipStream_t other = lendsNull ? blocking.handle : nullptr;
  void* queue = given(chipStreamGetNative, lent);
  writeLate(other, source, 3);
  raw->copy(queue, target, source, kBytes);
  OK(launch(addTo, {other}, target, 4));
  OK(hipStreamSynchronize(other));
  CHECK(target.value() == 7);
}

TEST_CASE_METHOD(Lent, "Events order a stream with a queue that HIP does not know", "[lent]") {
  const Stream first(hipStreamNonBlocking), second(hipStreamNonBlocking);
  const Event written;
  const auto copied = given(
      chipEventCreateFromNative,
      raw->copy(raw->makeQueue(), target, source, kBytes, lateEvent(written, first, source, 4)));
  OK(hipStreamWaitEvent(second, copied));
  OK(launch(addTo, {second}, target, 4));
  OK(hipStreamSynchronize(second));
  CHECK(target.value() == 8);
  OK(hipEventQuery(copied));
  OK(hipEventDestroy(copied));
}

TEST_CASE_METHOD(Lent, "Bad interop arguments are refused", "[lent]") {
  void* handle = &handle;
  chipNativeDevice other = native;
  hipStream_t stream = nullptr;
  int ordinal = -1;
  FAILS(hipErrorInvalidDevice, chipDeviceGetNative(&other, 99));
  INVALID(chipEventGetNative(&handle, Event()));
  CHECK(handle == nullptr);
  INVALID(chipStreamCreateFromNative(&stream, nullptr, 0));
  INVALID(chipMemRegisterNative(source, 4, hipMemoryTypeDevice));
  INVALID(chipMemUnregisterNative(source));
  OK(chipDeviceAdoptNative(&ordinal, &native));
  CHECK(ordinal == 0);
  other = native;
  other.api = native.api == chipNativeApiOpenCL ? chipNativeApiLevelZero : chipNativeApiOpenCL;
  FAILS(hipErrorInvalidDevice, chipDeviceAdoptNative(&ordinal, &other));
}

TEST_CASE("HIP works in the program's context, on its queue and memory", "[adopted]") {
  const auto makeRaw = [] {
    std::unique_ptr<Raw> raw = rawLevelZero(nullptr);
    const char* backend = std::getenv("CHIP_BE");
    return raw && !(backend && std::strcmp(backend, "opencl") == 0) ? std::move(raw)
                                                                    : rawOpenCl(nullptr);
  };
  const std::unique_ptr<Raw> raw = makeRaw(), late = makeRaw();
  const int ordinal = given(chipDeviceAdoptNative, &raw->native);
  OK(hipSetDevice(ordinal));
  CHECK(given(chipDeviceGetNative, ordinal).context == raw->native.context);
  int unused = 0;
  FAILS(hipErrorContextAlreadyInUse, chipDeviceAdoptNative(&unused, &late->native));

  void* queue = raw->makeQueue();
  hipStream_t stream = nullptr;
  if (raw->native.api == chipNativeApiOpenCL)
    INVALID(chipStreamCreateFromNative(&stream, late->makeQueue(), 0));
  OK(chipStreamCreateFromNative(&stream, queue, hipStreamNonBlocking));
  CHECK(given(chipStreamGetNative, stream) == queue);

  int* theirs = raw->allocate(kCount);
  OK(chipMemRegisterNative(theirs, kBytes, hipMemoryTypeDevice));
  FAILS(hipErrorAlreadyMapped, chipMemRegisterNative(theirs, 4, hipMemoryTypeDevice));
  INVALID(hipMemset(theirs, 0, kBytes + 1));
  INVALID(hipFree(theirs));
  const Buffer ours(kCount);
  writeLate(stream, ours, 5);
  raw->copy(queue, theirs, ours, kBytes);
  OK(launch(storeIndirectly, {stream}, {theirs, {}, 1}));
  std::vector<int> got(kCount), want = counting(kCount, 5);
  OK(hipMemcpyAsync(got.data(), theirs, kBytes, hipMemcpyDeviceToHost, stream));
  want[0] = 1;
  CHECK((got == want));

  // The queue is still the program's.
  OK(hipStreamDestroy(stream));
  OK(hipEventSynchronize(given(chipEventCreateFromNative, raw->copy(queue, ours, theirs, kBytes))));
  CHECK(ours.value() == 1);
  OK(chipMemUnregisterNative(theirs));
}
