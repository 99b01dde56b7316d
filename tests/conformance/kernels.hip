#include <hip/hip_runtime.h>

#include "conformance/kernels.h"

__device__ int counter = 5;
__constant__ int factors[4] = {1, 2, 3, 4};
__managed__ int managed = 7;

const void* counterSymbol() { return &counter; }
const void* factorsSymbol() { return &factors; }
int& managedVariable() { return managed; }

__global__ void nothing() {}

__global__ void awaitFlag(volatile int* flags) {
  flags[0] = 1;
  __threadfence_system();
  while (!flags[1]) __threadfence_system();
}

__global__ void recordShape(unsigned* out) {
  const bool isLast =
      blockIdx.x + blockIdx.y + blockIdx.z + 3 == gridDim.x + gridDim.y + gridDim.z &&
      threadIdx.x + threadIdx.y + threadIdx.z + 3 == blockDim.x + blockDim.y + blockDim.z;
  if (!isLast) return;
  const unsigned shape[] = {gridDim.x, gridDim.y, gridDim.z, blockDim.x, blockDim.y, blockDim.z};
  for (unsigned size : shape) *out++ = size;
}

__global__ void reverseBlock(int* values) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

__global__ __launch_bounds__(64) void boundedTo64(int* out) {
  __shared__ int staged[64];
  staged[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

__global__ void useVariables(int* out) {
  *out = ++counter * factors[2];
  ++managed;
}

__global__ void useCounter(int* out) { *out = ++counter; }

template <class T>
__global__ void addVectors(T* sum, const T* left, const T* right, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sum[i] = left[i] + right[i];
}

template __global__ void addVectors(int*, const int*, const int*, int);
template __global__ void addVectors(long*, const long*, const long*, int);
template __global__ void addVectors(long long*, const long long*, const long long*, int);
template __global__ void addVectors(float*, const float*, const float*, int);
template __global__ void addVectors(double*, const double*, const double*, int);
