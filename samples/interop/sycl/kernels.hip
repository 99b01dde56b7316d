// The part of the SYCL sample that hipcc compiles.
#include "../../sample.h"
#include "kernels.h"

__global__ void addIndex(unsigned* values) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = values[i] * 3 + i;
}

void launchAddIndex(hipStream_t stream, unsigned* values, size_t count) {
  addIndex<<<blocksFor(count, 256), 256, 0, stream>>>(values);
  CHECK(hipGetLastError());
}
