// Apart from the others, whose managed variable opens the device before main.
#include <hip/hip_runtime.h>

#include "conformance/kernels.h"

__global__ void addTo(int* total, int amount) { *total += amount; }

__global__ void countFrom(int* out, int first, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = first + i;
}

__global__ void mixInto(unsigned* to, const unsigned* from, int rounds) {
  *to = mixed(*to, *from, rounds);
}

__global__ void storeIndirectly(Indirect request) { *request.target = request.value; }
