// LU factorisation with partial pivoting. The columns are halved down to panels, each of which one
// block factors.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

constexpr int kPanelWidth = 32;
constexpr int kSwapThreads = 64;

template <class T>
__device__ void exchange(T& a, T& b) {
  const T old = a;
  a = b;
  b = old;
}

// The panel starts at (origin, origin) in the whole matrix, whose rows the pivots count.
template <class T>
__global__ __launch_bounds__(kThreads) void factorPanel(Batch batch, Matrix panel, int origin,
                                                        Operand pivots, int* info) {
  const Elements<T> a(panel, batch);
  const int rows = panel.rows, columns = panel.columns, thread = threadIdx.x;
  int firstZero = origin == 0 ? 0 : info[batch];
  for (int j = 0; j < lesser(rows, columns); ++j) {
    if (pivots.data) {
      Candidate<Real<T>> best{};
      for (int i = j + thread; i < rows; i += kThreads) {
        best = best + Candidate<Real<T>>{sumOfMagnitudes(a(i, j)), i + 1};
      }
      // Among NaNs the choice is arbitrary, but every thread makes the same one.
      const int place = sumOverBlock(best).place;
      if (thread == 0) pivots.member<int>(batch)[origin + j] = origin + place;
      if (thread < columns) exchange(a(j, thread), a(place - 1, thread));
      __syncthreads();
    }
    const T pivot = a(j, j);
    if (pivot == T(0) && firstZero == 0) firstZero = origin + j + 1;
    for (int i = j + 1 + thread; i < rows && pivot != T(0); i += kThreads) {
      const T multiplier = a(i, j) = a(i, j) / pivot;
      for (int k = j + 1; k < columns; ++k) a(i, k) = multiplyAdd(-multiplier, a(j, k), a(i, k));
    }
    __syncthreads();
  }
  if (thread == 0) info[batch] = firstZero;
}

template <class T>
__global__ __launch_bounds__(kSwapThreads) void swapRows(Batch batch, Matrix matrix, Operand pivots,
                                                         int first, int count, bool isUndoing) {
  const Elements<T> a(matrix, batch);
  const int* places = pivots.member<int>(batch);
  const Index j = Index{blockIdx.x} * kSwapThreads + threadIdx.x;
  if (j >= matrix.columns) return;
  for (int step = 0; step < count; ++step) {
    const int i = first + (isUndoing ? count - 1 - step : step);
    exchange(a(i, j), a(places[i] - 1, j));
  }
}

template <class T>
__global__ void scanDiagonal(Batch batch, Matrix factors, int* info) {
  const Elements<T> a(factors, batch);
  int i = 0;
  while (i < factors.rows && a(i, i) != T(0)) ++i;
  info[batch] = i < factors.rows ? i + 1 : 0;
}

void applyPivots(const Call& call, const Matrix& a, const Operand& pivots, Index first, Index count,
                 bool isUndoing = false) {
  if (!pivots.data) return;
  withType(a.type(), [&]<class T>(T) {
    launch(call, swapRows<T>, {divideUp(a.columns, kSwapThreads)}, kSwapThreads, a, pivots, first,
           count, isUndoing);
  });
}

// Applies the steps that factored `count` columns from `first` to the columns of `rest`.
void eliminate(const Call& call, const Matrix& a, const Operand& pivots, Index first, Index count,
               const Matrix& rest) {
  const Index next = first + count, rowsBelow = a.rows - next;
  applyPivots(call, rest, pivots, first, count);
  solveTriangular(call, a.block(first, first, count, count).triangle(true, true),
                  rest.rowRange(first, count));
  multiply(call, kMinusOne, a.block(next, first, rowsBelow, count), rest.rowRange(first, count),
           kOne, rest.rowRange(next, rowsBelow));
}

void factorColumns(const Call& call, const Matrix& a, const Operand& pivots, int* info, Index first,
                   Index count) {
  if (count <= kPanelWidth) {
    return withType(a.type(), [&]<class T>(T) {
      launch(call, factorPanel<T>, {}, kThreads, a.block(first, first, a.rows - first, count),
             first, pivots, info);
    });
  }
  const Index left = divideUp(count, 2 * kPanelWidth) * kPanelWidth, right = count - left;
  factorColumns(call, a, pivots, info, first, left);
  eliminate(call, a, pivots, first, left, a.columnRange(first + left, right));
  factorColumns(call, a, pivots, info, first + left, right);
  applyPivots(call, a.columnRange(first, left), pivots, first + left, right);
}

}  // namespace

void factorLu(const Call& call, const Matrix& a, const Operand& pivots, int* info) {
  const Index steps = lesser(a.rows, a.columns);
  factorColumns(call, a, pivots, info, 0, steps);
  if (steps > 0) eliminate(call, a, pivots, 0, steps, a.columnRange(steps, a.columns - steps));
}

void solveLu(const Call& call, const Matrix& factors, bool isTransposed, const Operand& pivots,
             const Matrix& b) {
  const Matrix lower = factors.triangle(true, true), upper = factors.triangle(false);
  if (isTransposed) {
    solveTriangular(call, upper.transposed(), b);
    solveTriangular(call, lower.transposed(), b);
    applyPivots(call, b, pivots, 0, b.rows, true);
  } else {
    applyPivots(call, b, pivots, 0, b.rows);
    solveTriangular(call, lower, b);
    solveTriangular(call, upper, b);
  }
}

void findZeroPivot(const Call& call, const Matrix& factors, int* info) {
  withType(factors.type(),
           [&]<class T>(T) { launch(call, scanDiagonal<T>, {}, 1, factors, info); });
}

}  // namespace chip::blas
