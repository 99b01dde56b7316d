// HIP and SYCL kernels take turns on one queue and one array. docs/interop.md shows the build.
//   with_sycl lend     SYCL works on HIP's context, stream and memory
//   with_sycl adopt    HIP works on SYCL's context, queue and memory
#include <string_view>

#include "../../sample.h"
#include "handles.h"
#include "kernels.h"

constexpr size_t kCount = 1 << 20, kBytes = kCount * sizeof(unsigned);
constexpr unsigned kRounds = 20, kSeed = 7;

unsigned scramble(unsigned value) { return (value ^ value >> 7) * 5 + 1; }

// No two steps commute, and only the shared queue keeps them in order.
void takeTurns(sycl::queue& queue, hipStream_t stream, unsigned* values) {
  queue.fill(values, kSeed, kCount);
  for (unsigned round = 0; round < kRounds; ++round) {
    launchAddIndex(stream, values, kCount);
    queue.parallel_for(kCount, [=](size_t i) { values[i] = scramble(values[i]); });
  }
}

std::vector<unsigned> expected() {
  std::vector<unsigned> values(kCount, kSeed);
  for (unsigned round = 0; round < kRounds; ++round)
    for (unsigned i = 0; i < kCount; ++i) values[i] = scramble(values[i] * 3 + i);
  return values;
}

int lendToSycl() {
  printDevice();
  chipNativeDevice native;
  hipStream_t stream;
  void* nativeQueue;
  CHECK(chipDeviceGetNative(&native, 0));
  CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  CHECK(chipStreamGetNative(&nativeQueue, stream));
  const DeviceArray<unsigned> values(kCount);
  std::vector<unsigned> got(kCount);
  {
    sycl::queue queue = syclQueueOn(native, nativeQueue);
    takeTurns(queue, stream, values.data());
    queue.memcpy(got.data(), values.data(), kBytes);
    CHECK(hipStreamSynchronize(stream));  // which waits for SYCL's commands too
  }
  CHECK(hipStreamDestroy(stream));
  return verdict("SYCL on HIP's stream", got, expected());
}

// Makes a context on each SYCL device in turn, until HIP has that device too.
sycl::queue shareDevice() {
  for (const sycl::device& device : sycl::device::get_devices()) {
    if (device.get_backend() != kOpenCl && device.get_backend() != kLevelZero) continue;
    const sycl::context context(device);
    const chipNativeDevice native = nativeDeviceOf(device, context);
    int ordinal = 0;
    if (chipDeviceAdoptNative(&ordinal, &native) != hipSuccess) {
      (void)hipGetLastError();  // or the first launch would seem to have failed
      continue;
    }
    CHECK(hipSetDevice(ordinal));
    std::printf("Device: %s\n", device.get_info<sycl::info::device::name>().c_str());
    new sycl::context(context);  // HIP uses it until the process ends
    return {context,
            device,
            {sycl::property::queue::in_order(),
             sycl::ext::intel::property::queue::immediate_command_list()}};
  }
  std::fputs("HIP and SYCL have no device in common\n", stderr);
  std::exit(EXIT_FAILURE);
}

int adoptFromSycl() {
  sycl::queue queue = shareDevice();
  hipStream_t stream;
  CHECK(chipStreamCreateFromNative(&stream, nativeQueueOf(queue), hipStreamNonBlocking));
  unsigned* values = sycl::malloc_device<unsigned>(kCount, queue);
  CHECK(chipMemRegisterNative(values, kBytes, hipMemoryTypeDevice));

  std::vector<unsigned> got(kCount);
  takeTurns(queue, stream, values);
  CHECK(hipMemcpyAsync(got.data(), values, kBytes, hipMemcpyDeviceToHost, stream));
  CHECK(hipStreamSynchronize(stream));

  CHECK(hipStreamDestroy(stream));
  CHECK(chipMemUnregisterNative(values));
  sycl::free(values, queue);
  return verdict("HIP on SYCL's queue", got, expected());
}

int main(int argc, char** argv) try {
  const std::string_view direction = argc == 2 ? argv[1] : "";
  if (direction == "lend") return lendToSycl();
  if (direction == "adopt") return adoptFromSycl();
  std::fputs("usage: with_sycl lend|adopt\n", stderr);
  return EXIT_FAILURE;
} catch (const sycl::exception& error) {
  std::fprintf(stderr, "SYCL: %s\n", error.what());
  return EXIT_FAILURE;
}
