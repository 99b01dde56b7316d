// A call tree of SIZE levels that no attribute keeps from being inlined. A thread takes one of its
// 3^SIZE paths, to a leaf that uses its index, shared memory and a device variable.
#include "check.h"

#ifndef SIZE
#define SIZE 24
#endif

__device__ unsigned leaves;

__host__ __device__ unsigned leaf(unsigned x, const unsigned* table) {
#ifdef __HIP_DEVICE_COMPILE__
  atomicAdd(&leaves, threadIdx.x);
#endif
  return x + table[x % 64];
}

template <int Level>
__host__ __device__ unsigned descend(unsigned x, const unsigned* table) {
  if constexpr (Level == 0) {
    return leaf(x, table);
  } else {
    if (x % 3 == 0) return descend<Level - 1>(x / 3 + Level, table) * 5;
    if (x % 3 == 1) return descend<Level - 1>(x * 7 + 1, table) ^ x;
    return table[descend<Level - 1>(x ^ (x >> 3), table) % 64] + x;
  }
}

__global__ void run(unsigned* out) {
  __shared__ unsigned table[64];
  table[threadIdx.x] = threadIdx.x * 977;
  __syncthreads();
  out[threadIdx.x] = descend<SIZE>(threadIdx.x, table);
}

int main() {
  unsigned table[64];
  for (unsigned t = 0; t < 64; ++t) table[t] = t * 977;
  const auto got = results(64, run, 1, 64);
  for (unsigned t = 0; t < 64; ++t) EXPECT(got[t] == descend<SIZE>(t, table));
  unsigned total = 0;
  OK(hipMemcpyFromSymbol(&total, leaves, sizeof total));
  EXPECT(total == 63 * 64 / 2);
  return pass();
}
