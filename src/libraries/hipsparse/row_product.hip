// SpMV for a CPU. Each block is one thread, which takes a run of whole rows: that makes scalar
// loops, where lanes would gather every operand. The cores take blocks as they come free.
#include <algorithm>

#include "launch.h"
#include "numbers.h"
#include "products.h"

namespace chip::hipsparse {
namespace {

constexpr int64_t kWorkPerBlock = 1 << 14;  // in rows and entries, on average

template <class T, class Index>
__global__ void __launch_bounds__(1)
    multiplyWholeRows(Scalar<T> alphaScalar, SparseView a, const Index* __restrict__ columns,
                      const T* __restrict__ values, const T* __restrict__ x, Scalar<T> betaScalar,
                      T* __restrict__ y, int64_t rowsEach) {
  const T alpha = alphaScalar.get(), beta = betaScalar.get();
  const int64_t first = blockIdx.x * rowsEach, last = min(first + rowsEach, a.rows);
  int64_t entry = a.lines[first];
  for (int64_t row = first; row < last; ++row) {
    T sum{};
    for (const int64_t end = a.lines[row + 1]; entry < end; ++entry)
      sum = sum +
            conjugateIf(a.isConjugated, values[entry]) * x[int64_t{columns[entry]} - a.places.base];
    y[row] = scaled(alpha, sum) + scaled(beta, y[row]);
  }
}

}  // namespace

void enqueueRowProduct(const Product& product) {
  const SparseView& a = product.a;
  const int64_t rowsEach = std::max<int64_t>(1, kWorkPerBlock * a.rows / (a.rows + a.entries));
  withType(product.type, [&]<class T>(T) {
    const auto multiply = [&]<class Index>(Index) {
      launch(multiplyWholeRows<T, Index>, {divideUp(a.rows, rowsEach), 1}, product.handle.stream,
             {product.handle, product.alpha}, a, static_cast<const Index*>(a.places.data),
             static_cast<const T*>(a.values), static_cast<const T*>(product.b.values),
             {product.handle, product.beta}, static_cast<T*>(product.c.values), rowsEach);
    };
    a.places.isWide ? multiply(int64_t{}) : multiply(int32_t{});
  });
}

}  // namespace chip::hipsparse
