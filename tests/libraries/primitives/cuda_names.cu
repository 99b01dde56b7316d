// Thrust, CUB and cuRAND's device API, as a CUDA program uses them.
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/system/cuda/execution_policy.h>

#include <cub/block/block_reduce.cuh>
#include <cub/cub.cuh>

#include "check.h"

#if !defined(__CUDACC__) || defined(__HIP_DEVICE_COMPILE__) != defined(__CUDA_ARCH__)
#error "CUDA's macros were not restored after upstream's headers"
#endif

constexpr int kBlocks = 5, kThreads = 64;

__device__ int roll(int thread) {
  curandStatePhilox4_32_10_t state;
  curand_init(1, thread, 0, &state);
  return curand(&state) % 6;
}

__global__ void sumRolls(int* sums) {
  using Reduce = cub::BlockReduce<int, kThreads>;
  __shared__ Reduce::TempStorage storage;
  const int sum = Reduce(storage).Reduce(roll(blockIdx.x * kThreads + threadIdx.x), cub::Sum());
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

int main() {
  cudaStream_t stream;
  CubDebugExit(cudaStreamCreate(&stream));
  thrust::device_vector<int> sums(kBlocks);
  sumRolls<<<kBlocks, kThreads, 0, stream>>>(thrust::raw_pointer_cast(sums.data()));

  int expected = 0;
  for (int thread = 0; thread < kBlocks * kThreads; ++thread)
    expected += rocrand_state_philox4x32_10(1, thread, 0).next() % 6;
  EXPECT(thrust::reduce(thrust::cuda::par.on(stream), sums.begin(), sums.end()) == expected);
  return pass();
}
