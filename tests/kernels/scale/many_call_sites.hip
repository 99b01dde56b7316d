// One function with math calls, called from 200 places.
#include <cmath>
#include <utility>
#include "check.h"
__host__ __device__ __attribute__((noinline)) double rate(double t, double a) {
  return pow(t, a) * exp(-a / t) / (1 + log10(t + a)) + sin(a * t);
}
template <int... I>
__device__ void all(double t, double* w, std::integer_sequence<int, I...>) {
  ((w[I * 64] = rate(t, 0.01 * (I + 1))), ...);
}
__global__ void rates(double* w) {
  all(1.0 + threadIdx.x, w + threadIdx.x, std::make_integer_sequence<int, 200>());
}
int main() {
  requireDoubles();
  double* w = upload(std::vector<double>(200 * 64));
  rates<<<1, 64>>>(w);
  const auto got = download(w, 200 * 64);
  for (int i = 0; i < 200 * 64; ++i) {
    const double want = rate(1.0 + i % 64, 0.01 * (i / 64 + 1));
    EXPECT(std::fabs(got[i] - want) < 1e-9 * (1 + std::fabs(want)));
  }
  return pass();
}
