// Work in another stream makes progress while kernels that wait for it fill the device.
#include <unistd.h>

#include <functional>

#include "check.h"

__global__ void serve(volatile int* stop, volatile int* started) {
  if (threadIdx.x != 0) return;
  *started = 1;
  __threadfence_system();
  while (*stop == 0) {
  }
}

__global__ void set(int* flag) { *flag = 1; }

static hipStream_t makeStream() {
  hipStream_t stream;
  OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  return stream;
}

int main() {
  const hipDeviceProp_t device = deviceProperties();
  int *stop = upload(std::vector<int>(256)), *ones, *started;
  OK(hipHostMalloc(&ones, 64 * sizeof(int)));
  OK(hipHostMalloc(&started, sizeof(int)));
  std::fill_n(ones, 64, 1);
  const hipStream_t work[] = {makeStream(), makeStream()}, control = makeStream();
  hipEvent_t stopped;
  OK(hipEventCreate(&stopped));

  const std::function<void()> ways[] = {
      [&] { OK(hipMemcpyAsync(stop, ones, sizeof(int), hipMemcpyHostToDevice, control)); },
      [&] { set<<<1, 1, 0, control>>>(stop); },
      [&] { OK(hipMemsetAsync(stop, 1, sizeof(int), control)); },
      [&] { OK(hipStreamWriteValue32(control, stop, 1, 0)); },
      [&] { OK(hipMemcpy2DAsync(stop, 64, ones, 16, 8, 8, hipMemcpyHostToDevice, control)); },
      [&] {
        // Waits in the other stream come back too.
        OK(hipMemsetAsync(stop + 1, 1, sizeof(int), control));
        OK(hipEventRecord(stopped, control));
        OK(hipEventSynchronize(stopped));
        int seen = 0;
        OK(hipMemcpyWithStream(&seen, stop + 1, sizeof seen, hipMemcpyDeviceToHost, control));
        EXPECT(seen == 0x01010101 && hipStreamQuery(work[0]) == hipErrorNotReady);
        set<<<1, 1, 0, control>>>(stop);
        OK(hipStreamSynchronize(control));
      }};
  // As in CUDA, loading one of the runtime's own kernels may wait for those that are running.
  ways[4]();
  OK(hipDeviceSynchronize());

  const struct {
    int kernels, blocksEach;
  } loads[] = {{1, 1}, {2, 1}, {1, 4}};
  for (const auto [kernels, blocksEach] : loads) {
    for (const auto& way : ways) {
      OK(hipMemset(stop, 0, 256 * sizeof(int)));
      OK(hipDeviceSynchronize());
      for (int i = 0; i < kernels; ++i) {
        *started = 0;
        serve<<<device.multiProcessorCount * blocksEach, 64, 0, work[i]>>>(stop, started);
        OK(hipGetLastError());
        while (!*static_cast<volatile int*>(started)) usleep(1000);
      }
      usleep(5000);
      way();
      OK(hipDeviceSynchronize());
    }
  }
  return pass();
}
