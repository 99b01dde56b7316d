// Counts bytes with atomics: in shared memory for each block, then into a __device__ array.
#include "sample.h"

constexpr int kBins = 256;
__device__ unsigned histogram[kBins];

__global__ void count(const unsigned char* bytes, int size) {
  __shared__ unsigned own[kBins];
  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) own[bin] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x)
    atomicAdd(&own[bytes[i]], 1u);
  __syncthreads();
  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) atomicAdd(&histogram[bin], own[bin]);
}

int main() {
  printDevice();
  std::vector<unsigned char> bytes(2000003);
  std::vector<unsigned> want(kBins), got(kBins);
  for (size_t i = 0; i < bytes.size(); ++i) ++want[bytes[i] = i * i % 1021 / 4];

  const DeviceArray<unsigned char> deviceBytes(bytes);
  count<<<64, 128>>>(deviceBytes.data(), static_cast<int>(bytes.size()));
  CHECK(hipGetLastError());
  CHECK(hipMemcpyFromSymbol(got.data(), HIP_SYMBOL(histogram), sizeof histogram));
  return verdict("Histogram", got, want);
}
