// Sums an array with warp shuffles, dynamic shared memory and one atomic for each block.
#include "sample.h"

__device__ long long warpSum(long long value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2) value += __shfl_down(value, offset);
  return value;
}

__global__ void sum(const int* values, int count, long long* total) {
  extern __shared__ long long warpTotals[];
  long long own = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    own += values[i];
  own = warpSum(own);
  if (threadIdx.x % warpSize == 0) warpTotals[threadIdx.x / warpSize] = own;
  __syncthreads();
  if (threadIdx.x < warpSize) {
    own = warpSum(threadIdx.x < blockDim.x / warpSize ? warpTotals[threadIdx.x] : 0);
    if (threadIdx.x == 0) atomicAdd(total, own);
  }
}

int main() {
  const hipDeviceProp_t device = printDevice();
  const int count = 3000017, threads = 256;
  std::vector<int> values(count);
  std::vector<long long> want(1);
  for (int i = 0; i < count; ++i) want[0] += values[i] = i % 10007 * 1009 - 1000;

  const DeviceArray<int> deviceValues(values);
  const DeviceArray<long long> total(1);
  CHECK(hipMemset(total.data(), 0, total.bytes()));
  const size_t sharedBytes = threads / device.warpSize * sizeof(long long);
  sum<<<200, threads, sharedBytes>>>(deviceValues.data(), count, total.data());
  CHECK(hipGetLastError());
  return verdict("Reduction", total.toHost(), want);
}
