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

// One thread's share of a row times x. In each round it takes kUnroll elements that are kGap apart.
template <int kGap, class T>
__device__ __forceinline__ T sumProducts(const T* a, Index aStep, bool conjugatesA, const T* x,
                                         Index xStep, Index first, Index end, unsigned rank,
                                         int group) {
  const int own = rank / kGap * kGap * kUnroll + rank % kGap, round = kUnroll * group;
  a += (first + own) * aStep, x += (first + own) * xStep;
  T sum = 0;
  const auto addRound = [&](auto exists) {
    T as[kUnroll], xs[kUnroll];
#pragma unroll
    for (int e = 0; e < kUnroll; ++e) as[e] = exists(e) ? a[e * kGap * aStep] : T(0);
#pragma unroll
    for (int e = 0; e < kUnroll; ++e) xs[e] = exists(e) ? x[e * kGap * xStep] : T(0);
#pragma unroll
    for (int e = 0; e < kUnroll; ++e) sum = multiplyAdd(conjugate(as[e], conjugatesA), xs[e], sum);
  };
#pragma unroll 1
  for (; first + round <= end; first += round, a += round * aStep, x += round * xStep) {
    addRound([](int) { return true; });
  }
  if (first < end) {
    // A mask, as comparisons would be nested into branches that each wait for a load.
    const int count = min(max(int(end - first) - own + kGap - 1, 0) / kGap, kUnroll);
    const unsigned mask = (1u << count) - 1;
    addRound([&](int e) { return mask >> e & 1; });
  }
  return sum;
}

// The same for row i of a matrix of any structure, in a block that has the rows from top to bottom.
template <class T>
__device__ __forceinline__ T sumStructured(const Elements<T>& as, const Elements<T>& xs, Index i,
                                           Index top, Index bottom, Index first, Index end,
                                           int rank, int group) {
  const Matrix &a = as.shape, &x = xs.shape;
  const bool isMirrored = a.mirror != Mirror::zeros, isLower = a.above == 0;
  const Index left = isMirrored ? a.below + a.above : a.below, right = isMirrored ? left : a.above;
  first = greater(first, top - left), end = lesser(end, bottom + right);
  T sum = 0;
  const bool isWholeTriangle = isLower ? a.below >= a.rows : a.below == 0 && a.above >= a.columns;
  if (isWholeTriangle && !a.isPacked()) {
    // It is dense on either side of the block's square on the diagonal.
#pragma unroll 1
    for (int side = 0; side < 2; ++side) {
      const bool isLeft = side == 0, isAcross = isLeft != isLower;
      const bool conjugatesA =
          (a.isConjugated != x.isConjugated) != (isAcross && a.mirror == Mirror::hermitian);
      sum = sum + sumProducts<1>(as.data + i * (isAcross ? a.columnStep : a.rowStep),
                                 isAcross ? a.rowStep : a.columnStep, conjugatesA, xs.data,
                                 x.rowStep, isLeft ? first : greater(first, bottom),
                                 isLeft ? lesser(end, top) : end, rank, group);
    }
    first = greater(first, top), end = lesser(end, bottom);
  }
#pragma unroll 1
  for (Index j = first + rank; j < end; j += group) {
    if (i - j > left || j - i > right) continue;
    sum = multiplyAdd(conjugate(as.any(i, j), x.isConjugated), xs(j), sum);
  }
  return sum;
}

// A conjugate x is handled as conj(conj(a) x).
template <class T, Layout kLayout>
__global__ __launch_bounds__(roomForBlocks(sizeof(T) <= 8 ? 4 : 2)) void multiplyRows(
    Batch batch, Factor<T> factor, Matrix a, Matrix x, Factor<T> beta, Matrix y, Split split) {
  constexpr bool kByRows = kLayout == Layout::byRows;
  const int rank = kByRows ? threadIdx.x : threadIdx.y, group = kByRows ? blockDim.x : blockDim.y;
  const int rowCount = kByRows ? blockDim.y : blockDim.x;
  const Index firstRow = Index{blockIdx.x} * rowCount;
  const Index i = firstRow + (kByRows ? threadIdx.y : threadIdx.x);
  const T alpha = factor.get();
  const Index first = split.first(), end = split.end(a.columns);

  T sum = 0;
  if (alpha != T(0) && i < a.rows) {
    const Elements<T> as(a, batch), xs(x, batch);
    if constexpr (kLayout == Layout::structured) {
      sum = sumStructured(as, xs, i, firstRow, firstRow + rowCount, first, end, rank, group);
    } else {
      const bool conjugatesA = a.isConjugated != x.isConjugated;
      const T* row = as.data + (kByRows ? i * a.rowStep : i);
      const Index step = kByRows ? 1 : a.columnStep;
      constexpr int kGap = kByRows ? kLanes : 1;
      sum =
          group >= kGap && x.rowStep == 1
              ? sumProducts<kGap>(row, step, conjugatesA, xs.data, 1, first, end, rank, group)
              : sumProducts<1>(row, step, conjugatesA, xs.data, x.rowStep, first, end, rank, group);
    }
    sum = conjugate(sum, x.isConjugated);
  }
  sum = sumOverGroup(sum, rank, group, kByRows ? 1 : rowCount);
  if (rank != 0) return;
  Accumulator<T>(y, batch, split.offset(), beta.get()).add(i, 0, scaled(alpha, sum));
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
    return greater(greater(useful, forFewRows), lesser(kLanes, powerOfTwoFor(a.columns / kUnroll)));
  }
  // In a structured matrix, half of the elements may lie along rows.
  const Index widest = kThreads / kLanes;
  return greater(layout == Layout::structured ? widest : lesser(useful, widest), forFewRows);
}

}  // namespace

void multiplyVector(const Call& call, Scalar alpha, const Matrix& a, const Matrix& x, Scalar beta,
                    const Matrix& y) {
  if (y.isEmpty()) return;
  constexpr Index kSmallestMirrored = 128;
  if (a.mirror != Mirror::zeros && a.below + a.above >= a.rows - 1 && a.rows > kSmallestMirrored &&
      a.rowStep == 1 && a.rowGrowth == 0) {
    return multiplyMirrored(call, alpha, a, x, beta, y);
  }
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
