// A matrix times a vector. A block's first dimension always follows the matrix through memory, and
// its shape follows the matrix's, so that a group of threads shares each row's sum.
#include <bit>

#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/split_sums.h"

namespace chip::blas {
namespace {

enum class Layout { byColumns, byRows, structured };

// How many loads a thread keeps in flight.
constexpr int kUnroll = 8;

template <class T>
__device__ __forceinline__ T sumProducts(const T* a, Index aStep, bool conjugatesA, const T* x,
                                         Index xStep, Index first, Index end, int rank, int group) {
  T sum = 0;
  Index start = first;
#pragma unroll 1
  for (; start + kUnroll * group <= end; start += kUnroll * group) {
#pragma unroll
    for (int e = 0; e < kUnroll; ++e) {
      const Index j = start + e * group + rank;
      sum = multiplyAdd(conjugate(a[j * aStep], conjugatesA), x[j * xStep], sum);
    }
  }
#pragma unroll 1
  for (Index j = start + rank; j < end; j += group) {
    sum = multiplyAdd(conjugate(a[j * aStep], conjugatesA), x[j * xStep], sum);
  }
  return sum;
}

template <class T, Layout kLayout>
__global__ __launch_bounds__(kThreads) void multiplyRows(Batch batch, Factor<T> factor, Matrix a,
                                                         Matrix x, Factor<T> beta, Matrix y,
                                                         Split split) {
  constexpr bool kByRows = kLayout == Layout::byRows;
  const int rank = kByRows ? threadIdx.x : threadIdx.y, group = kByRows ? blockDim.x : blockDim.y;
  const int rowCount = kByRows ? blockDim.y : blockDim.x;
  const Index firstRow = Index{blockIdx.x} * rowCount;
  const Index i = firstRow + (kByRows ? threadIdx.y : threadIdx.x);
  const T alpha = factor.get();
  Index first = split.first(), end = split.end(a.columns);

  T sum = 0;
  if (alpha != T(0) && i < a.rows) {
    const Elements<T> as(a, batch), xs(x, batch);
    if constexpr (kLayout == Layout::structured) {
      const bool isMirrored = a.mirror != Mirror::zeros;
      const Index left = isMirrored ? a.below + a.above : a.below;
      const Index right = isMirrored ? left : a.above;
      first = greater(first, firstRow - left), end = lesser(end, firstRow + rowCount + right);
#pragma unroll 2
      for (Index j = first + rank; j < end; j += group) {
        if (i - j <= left && j - i <= right) sum = multiplyAdd(as.any(i, j), xs.dense(j), sum);
      }
    } else {
      // A conjugate x is handled as conj(conj(a) x).
      const bool conjugatesA = a.isConjugated != x.isConjugated;
      const T* row = as.data + (kByRows ? i * a.rowStep : i);
      const Index step = kByRows ? 1 : a.columnStep;
      sum = kByRows && x.rowStep == 1
                ? sumProducts(row, step, conjugatesA, xs.data, 1, first, end, rank, group)
                : sumProducts(row, step, conjugatesA, xs.data, x.rowStep, first, end, rank, group);
      sum = conjugate(sum, x.isConjugated);
    }
  }
  sum = sumOverGroup(sum, rank, group, kByRows ? 1 : rowCount);
  if (rank != 0) return;
  Accumulator<T, false>(y, batch, split.offset(), beta.get()).add(i, 0, scaled(alpha, sum));
}

Layout layoutOf(const Matrix& a) {
  if (!a.isDense()) return Layout::structured;
  if (a.columnStep == 1 && (a.rowStep != 1 || a.rows == 1)) return Layout::byRows;
  return a.rowStep == 1 ? Layout::byColumns : Layout::structured;
}

Index powerOfTwoFor(Index count) { return std::bit_ceil(uint64_t(lesser(count, kThreads))); }

// How many threads share a row: enough to fill the device, as far as loads stay coalesced.
Index groupFor(const Matrix& a, Layout layout, Index threadsPerRow) {
  const Index useful = powerOfTwoFor(lesser(threadsPerRow, a.columns / kUnroll));
  const Index forFewRows = kThreads / powerOfTwoFor(a.rows);
  if (layout == Layout::byRows) {
    return greater(greater(useful, forFewRows), lesser(kLanes, powerOfTwoFor(a.columns / 2)));
  }
  // In a structured matrix, half of the elements may lie along rows.
  const Index widest = kThreads / kLanes;
  return greater(layout == Layout::structured ? widest : lesser(useful, widest), forFewRows);
}

}  // namespace

void multiplyVector(const Call& call, Scalar alpha, const Matrix& a, const Matrix& x, Scalar beta,
                    const Matrix& y) {
  if (y.isEmpty()) return;
  const Layout layout = layoutOf(a);
  const Index threadsPerRow = call.handle.residentThreads / (a.rows * call.batchCount);
  const Index group = groupFor(a, layout, threadsPerRow), rowCount = kThreads / group;
  const dim3 block = layout == Layout::byRows ? dim3(group, rowCount) : dim3(rowCount, group);
  // A second launch pays only if it spares each thread several rounds of loads.
  const Index mostParts = a.columns / (group * kUnroll * 2);
  const Index parts = mostParts < 4 ? 1 : lesser(threadsPerRow / group, mostParts);
  withType(y.type(), [&]<class T>(T) {
    const auto kernel = layout == Layout::byRows      ? multiplyRows<T, Layout::byRows>
                        : layout == Layout::byColumns ? multiplyRows<T, Layout::byColumns>
                                                      : multiplyRows<T, Layout::structured>;
    splitSums(call, a.columns, parts, beta, y, [&](Split split, Scalar keep, const Matrix& target) {
      launch(call, kernel, {divideUp(a.rows, rowCount), split.parts}, block, alpha, a, x, keep,
             target, split);
    });
  });
}

}  // namespace chip::blas
