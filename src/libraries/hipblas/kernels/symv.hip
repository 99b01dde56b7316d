// A symmetric or Hermitian matrix times a vector, reading each stored element once. The tile in
// row I and column J gives the J'th part of the sums of its rows, and the I'th of its columns'.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

constexpr int kTile = 128, kWarps = kThreads / kLanes, kRowsPerLane = kTile / kLanes;

template <class T>
__global__ __launch_bounds__(roomForBlocks(sizeof(T) <= 8 ? 4 : 2)) void multiplyBothWays(
    Batch batch, Factor<T> factor, Matrix a, Matrix x, Matrix parts) {
  constexpr int kColumnsAtOnce = sizeof(T) == 4 ? 4 : 2;
  __shared__ T rowSums[kWarps][kTile], columnSums[kTile], columnFactors[kTile];
  // Each line of the grid pairs a long column of tiles with a short one.
  const int tiles = parts.columns, shorter = blockIdx.x / (tiles + 1),
            at = blockIdx.x % (tiles + 1);
  const bool isShort = at <= shorter;
  if (!isShort && 2 * shorter + 1 == tiles) return;
  const int greaterTile = isShort ? shorter : tiles - 1 - shorter;
  const int lesserTile = isShort ? at : at - shorter - 1;
  const bool isLower = a.above == 0, isOnDiagonal = greaterTile == lesserTile;
  const Index rowTile = isLower ? greaterTile : lesserTile;
  const Index columnTile = isLower ? lesserTile : greaterTile;
  const Index top = rowTile * kTile, left = columnTile * kTile;

  const T alpha = factor.get();
  const int rows = alpha == T(0) ? 0 : lesser(a.rows - top, kTile);
  const int columns = alpha == T(0) ? 0 : lesser(a.rows - left, kTile);
  const int thread = threadIdx.x, lane = thread % kLanes, warp = thread / kLanes;
  const Elements<T> as(a, batch), xs(x, batch);
  if (thread < kTile) columnFactors[thread] = thread < columns ? xs.dense(left + thread) : T(0);
  T rowFactors[kRowsPerLane], sums[kRowsPerLane] = {};
#pragma unroll
  for (int r = 0; r < kRowsPerLane; ++r)
    rowFactors[r] = lane + r * kLanes < rows ? xs.dense(top + lane + r * kLanes) : T(0);
  __syncthreads();

  const bool isHermitian = a.mirror == Mirror::hermitian;
  const auto addColumns = [&](int first, auto isStored, auto isDiagonal) {
    T values[kColumnsAtOnce][kRowsPerLane];
#pragma unroll
    for (int e = 0; e < kColumnsAtOnce; ++e) {
      const T* column = as.data + a.index(0, left + first + e) + top + lane;
#pragma unroll
      for (int r = 0; r < kRowsPerLane; ++r)
        values[e][r] = isStored(lane + r * kLanes, first + e) ? column[r * kLanes] : T(0);
    }
#pragma unroll
    for (int e = 0; e < kColumnsAtOnce; ++e) {
      T across = 0;
#pragma unroll
      for (int r = 0; r < kRowsPerLane; ++r) {
        const int i = lane + r * kLanes, j = first + e;
        T value = conjugate(values[e][r], a.isConjugated);
        if (isHermitian && isDiagonal(i, j)) value = realPart(value);
        // Zeros must not stand in for the others, as x may be infinite.
        const T mirrored = multiplyAdd(conjugate(value, isHermitian), rowFactors[r], across);
        sums[r] = isStored(i, j) ? multiplyAdd(value, columnFactors[j], sums[r]) : sums[r];
        across = isStored(i, j) && !isDiagonal(i, j) ? mirrored : across;
      }
      across = sumOverWarp(across);
      if (lane == 0) columnSums[first + e] = across;
    }
  };
  const int own = warp * (kTile / kWarps), end = own + kTile / kWarps;
  if (!isOnDiagonal && rows == kTile && columns == kTile) {
#pragma unroll 1
    for (int first = own; first < end; first += kColumnsAtOnce)
      addColumns(first, [](int, int) { return true; }, [](int, int) { return false; });
  } else {
    const auto isStored = [&](int i, int j) -> bool {
      return (i < rows) & (j < columns) & (!isOnDiagonal | ((isLower ? i - j : j - i) >= 0));
    };
#pragma unroll 1
    for (int first = own; first < end; first += kColumnsAtOnce)
      addColumns(first, isStored, [&](int i, int j) -> bool { return isOnDiagonal & (i == j); });
  }
#pragma unroll
  for (int r = 0; r < kRowsPerLane; ++r) rowSums[warp][lane + r * kLanes] = sums[r];
  __syncthreads();

  if (thread >= kTile) return;
  const Elements<T> results(parts, batch);
  T sum = isOnDiagonal ? columnSums[thread] : T(0);
#pragma unroll
  for (int w = 0; w < kWarps; ++w) sum = sum + rowSums[w][thread];
  if (top + thread < a.rows) results(top + thread, columnTile) = scaled(alpha, sum);
  if (!isOnDiagonal && left + thread < a.rows)
    results(left + thread, rowTile) = scaled(alpha, columnSums[thread]);
}

}  // namespace

void multiplyMirrored(const Call& call, Scalar alpha, const Matrix& a, const Matrix& x, Scalar beta,
                      const Matrix& y) {
  const Index tiles = divideUp(a.rows, kTile);
  const Scratch parts(call, y.type(), a.rows, tiles);
  withType(y.type(), [&]<class T>(T) {
    launch(call, multiplyBothWays<T>, {divideUp(tiles, 2) * (tiles + 1)}, kThreads, alpha, a, x,
           parts);
  });
  sumParts(call, parts, beta, y);
}

}  // namespace chip::blas
