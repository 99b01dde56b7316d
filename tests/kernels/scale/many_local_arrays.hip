// SIZE calls of a helper with a 240-byte array, which must all use the same memory.
#include <utility>
#include "check.h"

#ifndef SIZE
#define SIZE 150
#endif

__host__ __device__ __attribute__((noinline)) unsigned helper(const int* in, int t) {
  unsigned a[60];
#pragma nounroll
  for (int i = 0; i < 60; ++i) a[i] = in[(i + t) & 255] + t;
  return a[in[t & 255]];
}
template <int... I>
__host__ __device__ unsigned all(const int* in, int t, std::integer_sequence<int, I...>) {
  unsigned sum = 0;
  ((sum = sum * 3 + helper(in, t + I)), ...);
  return sum;
}
using Calls = std::make_integer_sequence<int, SIZE>;
__global__ void run(unsigned* out, const int* in) {
  const unsigned sum = all(in, threadIdx.x, Calls());
  __syncthreads();
  out[threadIdx.x] = sum;
}
int main() {
  std::vector<int> in(256);
  for (int i = 0; i < 256; ++i) in[i] = i % 59;
  unsigned* out = upload(std::vector<unsigned>(256));
  run<<<1, 256>>>(out, upload(in));
  EXPECT(download(out, 256)[200] == all(in.data(), 200, Calls()));
  return pass();
}
