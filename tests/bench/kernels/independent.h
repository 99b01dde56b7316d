// Kernels whose threads do not talk to each other, from one source for hipcc and for nvcc.
#pragma once

#include "sizes.h"

namespace bench {

__global__ void triad(const double* __restrict__ b, const double* __restrict__ c,
                      double* __restrict__ a, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = b[i] + 3 * c[i];
}

// A pointer inside a structure, as in Kokkos.
template <class T>
struct Cube {
  T* cells;
  int side;
  __device__ T& operator()(int x, int y, int z) const { return cells[(z * side + y) * side + x]; }
};

// Seven points. Each thread takes a column along z.
__global__ void stencil(Cube<const float> in, Cube<float> out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const int last = in.side - 1;
  if (x < 1 || y < 1 || x >= last || y >= last) return;
  for (int z = 1; z < last; ++z) {
    out(x, y, z) =
        0.25F * in(x, y, z) + 0.125F * (in(x - 1, y, z) + in(x + 1, y, z) + in(x, y - 1, z) +
                                        in(x, y + 1, z) + in(x, y, z - 1) + in(x, y, z + 1));
  }
}

template <class Body>
__global__ void forEach(int count, Body body) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) body(i);
}

// The normal distribution, by formula 26.2.17 of Abramowitz and Stegun.
__device__ inline float normalBelow(float d) {
  const float k = 1 / (1 + 0.2316419F * fabsf(d));
  const float tail =
      0.39894228F * expf(-0.5F * d * d) * k *
      (0.31938153F +
       k * (-0.356563782F + k * (1.781477937F + k * (-1.821255978F + k * 1.330274429F))));
  return d > 0 ? 1 - tail : tail;
}

// The price of a call, through a lambda that holds the pointers.
inline void blackScholes(dim3 blocks, dim3 threads, const float* spots, const float* strikes,
                         const float* years, float* calls, int count) {
  const float rate = 0.02F, volatility = 0.3F;
  forEach<<<blocks, threads>>>(count, [=] __device__(int i) {
    const float spread = volatility * sqrtf(years[i]);
    const float d =
        (logf(spots[i] / strikes[i]) + (rate + 0.5F * volatility * volatility) * years[i]) / spread;
    calls[i] =
        spots[i] * normalBelow(d) - strikes[i] * expf(-rate * years[i]) * normalBelow(d - spread);
  });
}

}  // namespace bench
