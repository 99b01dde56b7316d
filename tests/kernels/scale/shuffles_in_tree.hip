// A call tree of 3^10 paths whose leaves shuffle.
#include "check.h"

template <int Level>
__device__ __attribute__((noinline)) unsigned level(unsigned x) {
  if constexpr (Level == 0)
    return __shfl(x, (threadIdx.x + 1) % 32) + 1;
  else
    return level<Level - 1>(level<Level - 1>(level<Level - 1>(x)));
}
__global__ void run(unsigned* out) { out[threadIdx.x] = level<10>(threadIdx.x); }

int main() {
  constexpr unsigned kLeaves = 59049;
  const auto got = results(32, run, 1, 32);
  for (unsigned t = 0; t < 32; ++t) EXPECT(got[t] == (t + kLeaves) % 32 + kLeaves);
  return pass();
}
