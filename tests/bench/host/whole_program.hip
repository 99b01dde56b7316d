// The least that a program does, as HIP and as CUDA: allocate, copy, launch, copy back and exit.
#if !defined(__CUDACC__)
#include <hip/hip_runtime.h>
#endif

#include <algorithm>
#include <vector>

#include "either_api.h"

__global__ void increment(int* values) { ++values[blockIdx.x * blockDim.x + threadIdx.x]; }

int main() {
  using bench::succeed;
  constexpr int kThreads = 256, kCount = 1024 * kThreads;
  constexpr size_t kBytes = kCount * sizeof(int);
  std::vector<int> values(kCount, 1);
  int* onDevice = nullptr;
  succeed(API(Malloc)(&onDevice, kBytes));
  succeed(API(Memcpy)(onDevice, values.data(), kBytes, API(MemcpyHostToDevice)));
  increment<<<kCount / kThreads, kThreads>>>(onDevice);
  succeed(API(Memcpy)(values.data(), onDevice, kBytes, API(MemcpyDeviceToHost)));
  succeed(API(Free)(onDevice));
  return std::ranges::count(values, 2) == kCount ? 0 : 1;
}
