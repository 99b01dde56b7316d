// A call tree whose leaves shuffle. It is small, as the generic target must inline it all.
#include "check.h"

template <int Level>
__device__ __attribute__((noinline)) unsigned level(unsigned x) {
  if constexpr (Level == 0)
    return __shfl(x, (threadIdx.x + 1) % 32) + 1;
  else
    return level<Level - 1>(level<Level - 1>(level<Level - 1>(x)));
}
__global__ void run(unsigned* out) { out[threadIdx.x] = level<3>(threadIdx.x); }

int main() {
  constexpr unsigned kLeaves = 27;
  const auto got = results(32, run, 1, 32);
  for (unsigned t = 0; t < 32; ++t) EXPECT(got[t] == (t + kLeaves) % 32 + kLeaves);
  return pass();
}
