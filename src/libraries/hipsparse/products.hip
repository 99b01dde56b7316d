#include "launch.h"
#include "numbers.h"
#include "products.h"

namespace chip::hipsparse {
namespace {

// Each entry of A is read once for this many columns.
constexpr int kColumnsPerThread = 4;

template <class T>
__global__ void __launch_bounds__(kBlockSize) scaleDense(Scalar<T> beta, DenseView c) {
  forEachIndex(c.rows * c.columns, [&](int64_t i) {
    const Cell cell = cellAt(i, c.rows, c.columns, c.isRowMajor());
    T& element = c.at<T>(cell.row, cell.column);
    element = scaled(beta.get(), element);
  });
}

// `lanes` threads share each row. A thread's columns are `strips` apart, so that neighbouring
// threads read neighbouring elements of a row-major B.
template <class T>
__global__ void __launch_bounds__(kBlockSize)
    multiplyRows(Scalar<T> alpha, SparseView a, DenseView b, Scalar<T> beta, DenseView c,
                 int64_t strips, int lanes) {
  forEachInLanes(c.rows * strips, lanes, [&](int64_t item, int lane) {
    const Cell cell = cellAt(item, c.rows, strips, b.isRowMajor());
    T sums[kColumnsPerThread] = {};
    const int64_t end = a.lines[cell.row + 1];
    for (int64_t entry = a.lines[cell.row] + lane; entry < end; entry += lanes) {
      const T value = conjugateIf(a.isConjugated, static_cast<const T*>(a.values)[entry]);
      const int64_t inner = a.places[entry];
#pragma unroll
      for (int i = 0; i < kColumnsPerThread; ++i)
        if (const int64_t column = cell.column + i * strips; column < c.columns)
          sums[i] = sums[i] + value * conjugateIf(b.isConjugated, b.at<T>(inner, column));
    }
#pragma unroll
    for (int i = 0; i < kColumnsPerThread; ++i) {
      const int64_t column = cell.column + i * strips;
      if (column >= c.columns) break;
      const T sum = sumOverLanes(sums[i], lanes);
      T& element = c.at<T>(cell.row, column);
      if (lane == 0) element = scaled(alpha.get(), sum) + scaled(beta.get(), element);
    }
  });
}

// Adds each entry's products to C. Neighbouring entries of one row are summed in their warp first,
// which spares most of the atomics for COO, yet needs no order.
template <class T>
__global__ void __launch_bounds__(kBlockSize)
    addEntries(Scalar<T> alpha, SparseView a, DenseView b, DenseView c) {
  forEachInLanes(divideUp(a.entries, kMaxLanes), kMaxLanes, [&](int64_t group, int lane) {
    const int64_t entry = group * kMaxLanes + lane;
    const bool isEntry = entry < a.entries;
    const int64_t row = isEntry ? a.rowOf(entry) : -1, inner = isEntry ? a.columnOf(entry) : 0;
    const T value =
        isEntry ? conjugateIf(a.isConjugated, static_cast<const T*>(a.values)[entry]) : T{};
    const bool startsRun = __shfl_up(row, 1, kMaxLanes) != row || lane == 0;
    const unsigned laterStarts = ballotOfLanes(startsRun) >> lane >> 1;
    const int restOfRun = laterStarts ? __ffs(laterStarts) : kMaxLanes - lane;
    for (int64_t column = 0; column < c.columns; ++column) {
      T sum = value * conjugateIf(b.isConjugated, b.at<T>(inner, column));
      for (int distance = 1; distance < kMaxLanes; distance *= 2) {
        const T other = shuffleDown(sum, distance, kMaxLanes);
        if (distance < restOfRun) sum = sum + other;
      }
      if (isEntry && startsRun) addAtomically(c.at<T>(row, column), scaled(alpha.get(), sum));
    }
  });
}

}  // namespace

void enqueueScaling(const Handle& handle, hipDataType type, const void* beta, DenseView c) {
  withType(type, [&]<class T>(T) {
    launch(scaleDense<T>, gridFor(c.rows * c.columns), handle.stream,
           beta ? Scalar<T>(handle, beta) : Scalar<T>(), c);
  });
}

void enqueueProduct(const Product& product) {
  const Handle& handle = product.handle;
  const SparseView& a = product.a;
  const DenseView &b = product.b, &c = product.c;
  withType(product.type, [&]<class T>(T) {
    const Scalar<T> alpha(handle, product.alpha);
    if (a.hasCompressedRows() && a.entries > 0) {
      const int64_t strips = divideUp(c.columns, kColumnsPerThread);
      const bool columnsFillLanes = b.isRowMajor() && strips >= 4;
      const int lanes = columnsFillLanes ? 1 : lanesFor(a.entries / a.rows);
      launch(multiplyRows<T>, gridFor(c.rows * strips * lanes), handle.stream, alpha, a, b,
             {handle, product.beta}, c, strips, lanes);
    } else {
      enqueueScaling(handle, product.type, product.beta, c);
      launch(addEntries<T>, gridFor(a.entries), handle.stream, alpha, a, b, c);
    }
  });
}

}  // namespace chip::hipsparse
