// One function with math calls, called from SIZE places.
#include <cmath>
#include <utility>
#include "check.h"

#ifndef SIZE
#define SIZE 200
#endif

__host__ __device__ __attribute__((noinline)) double rate(double t, double a) {
  return pow(t, a) * exp(-a / t) / (1 + log10(t + a)) + sin(a * t);
}
template <int... I>
__device__ void all(double t, double* w, std::integer_sequence<int, I...>) {
  ((w[I * 64] = rate(t, (2.0 / SIZE) * (I + 1))), ...);
}
__global__ void rates(double* w) {
  all(1.0 + threadIdx.x, w + threadIdx.x, std::make_integer_sequence<int, SIZE>());
}
int main() {
  requireDoubles();
  double* w = upload(std::vector<double>(SIZE * 64));
  rates<<<1, 64>>>(w);
  const auto got = download(w, SIZE * 64);
  for (int i = 0; i < SIZE * 64; ++i) {
    const int site = i / 64 + 1;
    const double want = rate(1.0 + i % 64, (2.0 / SIZE) * site);
    EXPECT(std::fabs(got[i] - want) < 1e-9 * (1 + std::fabs(want)));
  }
  return pass();
}
