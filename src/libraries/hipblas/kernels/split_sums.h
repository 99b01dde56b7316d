// A product with few results and long sums cannot fill a device, so its sums are split over the
// grid's second dimension. Each part goes to scratch memory, and a second launch adds them.
#pragma once

#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/kernels/launch.h"

namespace chip::blas {

struct Split {
  Index parts, length;
  Index stride;  // between the results of two parts

  __device__ Index first() const { return blockIdx.y * length; }
  __device__ Index end(Index total) const { return lesser(total, first() + length); }
  __device__ Index offset() const { return blockIdx.y * stride; }
};

// Calls launchProduct(split, beta, c) once, to compute c = product + beta c for each part.
template <class LaunchProduct>
void splitSums(const Call& call, Index length, Index wantedParts, Scalar beta, const Matrix& c,
               LaunchProduct launchProduct) {
  if (wantedParts <= 1) return launchProduct(Split{1, length, 0}, beta, c);
  constexpr Index kGranule = 32;  // so that each part is as well aligned as the first
  constexpr Index kMostParts = 1024;
  const Index each = divideUp(length, lesser(wantedParts, kMostParts) * kGranule) * kGranule;
  const Scratch parts(call, wideOf(c.type()), c.rows * c.columns, divideUp(length, each));
  Matrix firstPart = fullMatrix(parts.memory, c.rows, c.columns);
  firstPart.columnStep = c.rows;
  launchProduct(Split{parts.columns, each, parts.rows}, kZero, firstPart);
  sumParts(call, parts, beta, c);
}

}  // namespace chip::blas
