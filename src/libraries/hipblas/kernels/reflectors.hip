// Householder reflectors, in LAPACK's form. Each column that they are applied to has its own block.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/kernels/lift.h"

namespace chip::blas {
namespace {

constexpr Index kPanelWidth = 32;

template <class T>
__global__ __launch_bounds__(kThreads) void findReflector(Batch batch, Matrix column, Operand tau) {
  using R = Real<T>;
  const Elements<T> x(column, batch);
  const auto normOfTail = [&](R factor) {
    Squares<R> squares{};
    for (Index i = 1 + threadIdx.x; i < column.rows; i += kThreads) {
      squares = squares + Squares<R>::of(factor * x(i));
    }
    return sumOverBlock(squares).root();
  };
  T head = x(0);
  R tail = normOfTail(1);
  if (tail == 0 && imaginaryPart(head) == 0) {
    if (threadIdx.x == 0) *tau.member<T>(batch) = 0;
    return;
  }
  const R lift = liftFor(magnitude(head) + tail);
  if (lift != 1) head = lift * head, tail = normOfTail(lift);
  // The sign avoids cancellation.
  const R image = -std::copysign(std::hypot(magnitude(head), tail), realPart(head));
  for (Index i = 1 + threadIdx.x; i < column.rows; i += kThreads) {
    x(i) = lift * x(i) / (head - T(image));
  }
  if (threadIdx.x == 0) *tau.member<T>(batch) = (T(image) - head) / image, x(0) = image / lift;
}

template <class T>
__global__ __launch_bounds__(kThreads) void reflect(Batch batch, Matrix vectors, Operand tau,
                                                    bool conjugatesTau, bool isForward, Matrix c) {
  const Elements<T> v(vectors, batch), target(c, batch);
  const Index column = blockIdx.x;
  for (Index step = 0; step < vectors.columns; ++step) {
    const Index j = isForward ? step : vectors.columns - 1 - step;
    // A thread keeps the same rows throughout, so it never reads what another wrote.
    const Index first = j + ((threadIdx.x - j) & (kThreads - 1));
    const auto entry = [&](Index i) { return i == j ? T(1) : v.dense(i, j); };
    T sum = 0;
    for (Index i = first; i < c.rows; i += kThreads) {
      sum = multiplyAdd(conjugate(entry(i)), target(i, column), sum);
    }
    const T factor = -conjugate(tau.member<T>(batch)[j], conjugatesTau) * sumOverBlock(sum);
    for (Index i = first; i < c.rows; i += kThreads) {
      target(i, column) = multiplyAdd(factor, entry(i), target(i, column));
    }
  }
}

void run(const Call& call, const Matrix& vectors, const Operand& tau, bool conjugatesTau,
         bool isForward, const Matrix& c) {
  withType(c.type(), [&]<class T>(T) {
    launch(call, reflect<T>, {c.columns}, kThreads, vectors, tau, conjugatesTau, isForward, c);
  });
}

}  // namespace

void makeReflector(const Call& call, const Matrix& column, const Operand& tau) {
  withType(column.type(),
           [&]<class T>(T) { launch(call, findReflector<T>, {}, kThreads, column, tau); });
}

void reflectColumns(const Call& call, const Matrix& vectors, const Operand& tau, bool isAdjoint,
                    const Matrix& c) {
  run(call, vectors, tau, isAdjoint != vectors.isConjugated, isAdjoint, c);
}

// A reflector's transpose has the conjugate vector.
void reflectRows(const Call& call, const Matrix& vectors, const Operand& tau, bool isAdjoint,
                 const Matrix& c) {
  run(call, vectors.conjugated(), tau, isAdjoint, !isAdjoint, c.transposed());
}

void factorQr(const Call& call, const Matrix& a, const Operand& tau) {
  // Applies `count` reflectors from `first` to the columns after them, up to `end`.
  const auto apply = [&](Index first, Index count, Index end) {
    const Matrix rows = a.rowRange(first, a.rows - first);
    reflectColumns(call, rows.columnRange(first, count), tau.advanced(first), true,
                   rows.columnRange(first + count, end - first - count));
  };
  const Index steps = lesser(a.rows, a.columns);
  for (Index first = 0; first < steps; first += kPanelWidth) {
    const Index end = lesser(first + kPanelWidth, steps);
    for (Index j = first; j < end; ++j) {
      makeReflector(call, a.block(j, j, a.rows - j, 1), tau.advanced(j));
      apply(j, 1, end);
    }
    apply(first, end - first, a.columns);
  }
}

}  // namespace chip::blas
