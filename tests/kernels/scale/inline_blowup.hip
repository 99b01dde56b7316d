// A call tree of LEVELS small functions, which inlining would make 3^LEVELS copies of.
#include "check.h"
#ifndef LEVELS
#define LEVELS 12
#endif
template <int N>
__host__ __device__ __attribute__((noinline)) unsigned level(unsigned x) {
  if constexpr (N == 0)
    return x * 1664525u + (x >> 7) + 1;
  else
    return level<N - 1>(level<N - 1>(level<N - 1>(x) ^ N) + 1);
}
__global__ void run(unsigned* out) { out[threadIdx.x] = level<LEVELS>(threadIdx.x); }
int main() {
  unsigned* out = upload(std::vector<unsigned>(32));
  run<<<1, 32>>>(out);
  EXPECT(download(out, 32)[5] == level<LEVELS>(5));
  return pass();
}
