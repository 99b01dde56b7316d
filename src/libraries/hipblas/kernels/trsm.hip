// Triangular solves. The triangle is halved until a warp can hold a column of unknowns, so nearly
// all of the work is in matrix products.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

constexpr int kColumnsPerBlock = kThreads / kLanes;

template <class T>
__global__ __launch_bounds__(kThreads) void substitute(Batch batch, Matrix a, bool isLower,
                                                       Matrix b) {
  __shared__ T columns[kLanes][kLanes];
  const int n = a.rows, i = threadIdx.x;
  const Elements<T> as(a, batch), bs(b, batch);
#pragma unroll 1
  for (int j = threadIdx.y; j < n; j += kColumnsPerBlock) {
    if (i < n) columns[j][i] = as.any(i, j);
  }
  __syncthreads();

  const Index column = Index{blockIdx.x} * kColumnsPerBlock + threadIdx.y;
  if (column >= b.columns) return;
  T x = i < n ? bs(i, column) : T(0);
#pragma unroll 1
  for (int step = 0; step < n; ++step) {
    const int j = isLower ? step : n - 1 - step;
    T solved = shuffle(x, j);
    if (!a.hasUnitDiagonal) solved = solved / columns[j][j];
    if (i == j) x = solved;
    if (i != j && i < n && a.stores(i, j)) x = multiplyAdd(-columns[j][i], solved, x);
  }
  if (i < n) bs(i, column) = x;
}

}  // namespace

void solveTriangular(const Call& call, const Matrix& a, const Matrix& b) {
  if (b.isEmpty()) return;
  const bool isLower = a.above == 0;
  if (a.rows <= kLanes) {
    return withType(b.type(), [&]<class T>(T) {
      launch(call, substitute<T>, {divideUp(b.columns, kColumnsPerBlock)},
             dim3(kLanes, kColumnsPerBlock), a, isLower, b);
    });
  }
  if (b.columns == 1) return solveForVector(call, a, b);
  const Index top = divideUp(a.rows, 2 * kLanes) * kLanes, bottom = a.rows - top;
  const auto solve = [&](Index first, Index count) {
    solveTriangular(call, a.block(first, first, count, count), b.rowRange(first, count));
  };
  const auto eliminate = [&](Index row, Index rows, Index solved, Index count) {
    multiply(call, kMinusOne, a.block(row, solved, rows, count), b.rowRange(solved, count), kOne,
             b.rowRange(row, rows));
  };
  // In a band, only the rows near the cut are coupled.
  const Index reach = a.below + a.above, before = lesser(top, reach), after = lesser(bottom, reach);
  if (isLower) {
    solve(0, top);
    eliminate(top, after, top - before, before);
    solve(top, bottom);
  } else {
    solve(top, bottom);
    eliminate(top - before, before, top, after);
    solve(0, top);
  }
}

}  // namespace chip::blas
