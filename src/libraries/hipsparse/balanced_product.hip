// SpMV by merge path: each block takes an equal share of the entries and rows together. It streams
// its entries' products into shared memory with coalesced loads, and then sums each row from there.
#include "launch.h"
#include "numbers.h"
#include "products.h"

namespace chip::hipsparse {
namespace {

using Boundary = BalancedProduct::Boundary;

// Enough bytes to keep memory busy while other blocks sum their rows.
template <class T>
constexpr int kEntriesPerThread = sizeof(T) == 4 ? 16 : 8;
// A boundary moves back by up to this many entries to the start of its row, so that only longer
// rows are split among tiles and need atomics.
constexpr int kSlack = 256;
template <class T>
constexpr int kTileStep = kBlockSize * kEntriesPerThread<T> - kSlack;
// A row that would take its lanes more steps than this is summed by a whole warp.
constexpr int kMaxSteps = 32;

// Skews the products, so that rows of equal length start in different banks.
__device__ constexpr int slotOf(int product) { return product + (product >> 5); }

__device__ Boundary findBoundary(const SparseView& a, int64_t diagonal) {
  if (diagonal >= a.rows + a.entries) return {a.rows, a.entries};
  const int64_t row =
      partitionPoint(a.rows, [&](int64_t r) { return a.lines[r + 1] + r >= diagonal; });
  const int64_t start = a.lines[row], entry = diagonal - row;
  return {row, entry - start <= kSlack ? start : entry};
}

// Also applies beta to each split row, at the first boundary within it.
template <class T>
__global__ void __launch_bounds__(kBlockSize)
    findBoundaries(SparseView a, int64_t tiles, Boundary* boundaries, Scalar<T> beta, T* y) {
  forEachIndex(tiles + 1, [&](int64_t tile) {
    const Boundary boundary = boundaries[tile] = findBoundary(a, tile * kTileStep<T>);
    const int64_t before = boundary.entry - a.lines[boundary.row];
    if (boundary.row < a.rows && before > 0 && before - kTileStep<T> <= kSlack)
      y[boundary.row] = scaled(beta.get(), y[boundary.row]);
  });
}

// The part of a row that lies in a tile, counted from the tile's first entry.
struct Span {
  int begin = 0, end = 0;
  bool isWhole = false;
};

__device__ Span spanOf(const SparseView& a, int64_t row, Boundary first, Boundary last) {
  if (row > last.row || row == a.rows) return {};
  const int64_t begin = a.lines[row], end = a.lines[row + 1];
  return {static_cast<int>((begin > first.entry ? begin : first.entry) - first.entry),
          static_cast<int>((end < last.entry ? end : last.entry) - first.entry),
          begin >= first.entry && row < last.row};
}

template <class T>
__device__ T sumProducts(const T* products, int begin, int end, int lane, int lanes) {
  T sum{};
  for (int i = begin + lane; i < end; i += lanes) sum = sum + products[slotOf(i)];
  return sumOverLanes(sum, lanes);
}

// The width of a column index is a template parameter here, so that no branch comes between the
// loads that a thread has in flight.
template <class T, class Index>
__global__ void __launch_bounds__(kBlockSize)
    multiplyTiles(Scalar<T> alphaScalar, SparseView a, const Boundary* __restrict__ boundaries,
                  const Index* __restrict__ columns, const T* __restrict__ values,
                  const T* __restrict__ x, Scalar<T> betaScalar, T* __restrict__ y) {
  constexpr int kCount = kEntriesPerThread<T>;
  __shared__ T products[slotOf(kBlockSize * kCount)];
  const Boundary first = boundaries[blockIdx.x], last = boundaries[blockIdx.x + 1];
  const int entries = last.entry - first.entry, rows = last.row - first.row + 1;
  int shift = 0;
  while ((2 << shift) <= kMaxLanes && (rows << (shift + 1)) <= kBlockSize) ++shift;
  const int lanes = 1 << shift, lane = threadIdx.x & (lanes - 1), rowsAtOnce = kBlockSize >> shift;
  int64_t row = first.row + (threadIdx.x >> shift);
  Span next = spanOf(a, row, first, last);

  if (entries > 0) {
    Index column[kCount];
    T value[kCount];
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      // Threads past the end repeat the last entry, in place of a branch.
      const int64_t entry = first.entry + min(i * kBlockSize + int(threadIdx.x), entries - 1);
      column[i] = columns[entry] - a.places.base;
      value[i] = values[entry];
    }
#pragma unroll
    for (int i = 0; i < kCount; ++i)
      products[slotOf(i * kBlockSize + threadIdx.x)] =
          conjugateIf(a.isConjugated, value[i]) * x[column[i]];
  }
  __syncthreads();

  const T alpha = alphaScalar.get(), beta = betaScalar.get();
  for (int done = 0; done < rows; done += rowsAtOnce, row += rowsAtOnce) {
    const Span span = next;
    next = spanOf(a, row + rowsAtOnce, first, last);
    const bool isLong = span.end - span.begin > kMaxSteps * lanes;
    T sum = sumProducts(products, span.begin, isLong ? span.begin : span.end, lane, lanes);
    for (unsigned owners = ballotOfLanes(isLong && lane == 0); owners; owners &= owners - 1) {
      const int owner = __ffs(owners) - 1, helper = threadIdx.x % kMaxLanes;
      const T total = fromLane(sumProducts(products, fromLane(span.begin, owner),
                                           fromLane(span.end, owner), helper, kMaxLanes),
                               0);
      if (helper == owner) sum = total;
    }
    if (lane == 0 && span.isWhole)
      y[row] = scaled(alpha, sum) + scaled(beta, y[row]);
    else if (lane == 0 && span.end > span.begin)
      addAtomically(y[row], scaled(alpha, sum));
  }
}

template <class T>
int64_t tilesOf(const SparseView& a) {
  return divideUp(a.rows + a.entries, kTileStep<T>);
}

}  // namespace

// No type has more tiles than double.
BalancedProduct::BalancedProduct(Arena& arena, const SparseView& a)
    : boundaries_(arena.take<Boundary>(tilesOf<double>(a) + 1)) {}

void BalancedProduct::enqueue(const Product& product) const {
  const SparseView& a = product.a;
  const hipStream_t stream = product.handle.stream;
  withType(product.type, [&]<class T>(T) {
    const Scalar<T> alpha(product.handle, product.alpha), beta(product.handle, product.beta);
    T* const y = static_cast<T*>(product.c.values);
    const int64_t tiles = tilesOf<T>(a);
    launch(findBoundaries<T>, gridFor(tiles + 1), stream, a, tiles, boundaries_, beta, y);
    const auto multiply = [&]<class Index>(Index) {
      launch(multiplyTiles<T, Index>, {tiles}, stream, alpha, a, boundaries_,
             static_cast<const Index*>(a.places.data), static_cast<const T*>(a.values),
             static_cast<const T*>(product.b.values), beta, y);
    };
    a.places.isWide ? multiply(int64_t{}) : multiply(int32_t{});
  });
}

}  // namespace chip::hipsparse
