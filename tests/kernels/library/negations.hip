// A negated value survives a barrier.
#include "check.h"

template <class T>
__global__ void negateTwice(T* out, T step, int rounds) {
  __shared__ T negated[64];
  const unsigned thread = threadIdx.x;
  const T value = step * T(thread);
  for (int round = 0; round < rounds; ++round) {
    negated[thread] = -value;
    __syncthreads();
    atomicSub(&out[thread], value);
    out[64 + thread] -= step * negated[63 - thread];
    __syncthreads();
  }
  out[128 + thread] = -value;
}

template <class T>
void test() {
  const auto got = results(3 * 64, negateTwice<T>, 1, 64, 2, 3);
  for (int thread = 0; thread < 64; ++thread) {
    EXPECT(got[thread] == -6 * thread && got[64 + thread] == 12 * (63 - thread));
    EXPECT(got[128 + thread] == -2 * thread && std::signbit(got[128 + thread]));
  }
}

int main() {
  test<float>();
  if (hasDoubles()) test<double>();
  return pass();
}
