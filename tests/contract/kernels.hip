// The kernels that the backend tests launch, with no runtime in between.
#include <hip/hip_runtime.h>

#include "contract/arguments.h"

using namespace contract;

static __device__ unsigned threadIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }

extern "C" {

__global__ void empty() {}

// Steps do not commute, so the result shows their order.
__global__ void step(unsigned* values, unsigned term) {
  values[threadIndex()] = values[threadIndex()] * kStepFactor + term;
}

__global__ void coordinates(unsigned* out) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] =
      packCoordinates(blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z);
}

__global__ void mixed(char small, Record record, long large, long* out) {
  out[0] = small;
  out[1] = record.tag + record.values[0] + record.values[4];
  out[2] = large;
}

__global__ void reverse(unsigned* values, unsigned count) {
  extern __shared__ unsigned staged[];
  const unsigned index = threadIdx.x;
  if (index < count) staged[index] = values[index];
  __syncthreads();
  if (index < count) values[index] = staged[count - 1 - index];
}

__global__ void rotate(unsigned* values) {
  __shared__ unsigned staged[kRotatedCount];
  staged[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[(threadIdx.x + 1) % kRotatedCount];
}

__global__ void follow(unsigned* const* table) { *table[threadIdx.x] += 1; }

__global__ void address(const char* pointer, Record record, const char** out) {
  *out = pointer + record.tag;
}

__global__ void storeAt(unsigned* values, long index, unsigned value) { values[index] = value; }

__global__ void count(unsigned* counter) { atomicAdd(counter, 1u); }

__global__ void square(double* value) { *value *= *value; }

__global__ void divide(float* values) {
  float* three = values + 3 * threadIndex();
  three[2] = sqrtf(three[0]);
  three[0] /= three[1];
}
}
