// Cholesky factorisation. The matrix is halved down to diagonal blocks that fit in shared memory.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipsolver/kernels.h"

namespace chip::hipsolver {
namespace {

constexpr int kOrder = 32, kColumnsAtOnce = kThreads / kOrder;

template <class T>
__global__ __launch_bounds__(kThreads) void factorBlock(Batch batch, Matrix block, int origin,
                                                        int* info) {
  __shared__ T columns[kOrder][kOrder];
  if (info[batch] != 0) return;
  const Elements<T> a(block, batch);
  const int n = block.rows, i = threadIdx.x;
  for (int j = threadIdx.y; j <= i && i < n; j += kColumnsAtOnce) columns[j][i] = a(i, j);
  for (int j = 0; j < n; ++j) {
    __syncthreads();
    const Real<T> square = realPart(columns[j][j]);
    if (!(square > 0)) {
      if (i == j && threadIdx.y == 0) a(j, j) = square, info[batch] = origin + j + 1;
      return;
    }
    if (i < j || i >= n) continue;
    // Column j stays unscaled in shared memory, where the others are still reading it.
    const Real<T> root = std::sqrt(square);
    const T factor = columns[j][i] / root;
    if (threadIdx.y == 0) a(i, j) = i == j ? T(root) : factor;
    for (int k = j + 1 + threadIdx.y; k <= i; k += kColumnsAtOnce) {
      columns[k][i] = multiplyAdd(-factor, conjugate(columns[j][k]) / root, columns[k][i]);
    }
  }
}

void factorFrom(const Call& call, const Matrix& a, Index origin, int* info) {
  if (a.rows <= kOrder) {
    return withType(a.type(), [&]<class T>(T) {
      launch(call, factorBlock<T>, {}, dim3(kOrder, kColumnsAtOnce), a, origin, info);
    });
  }
  const Index top = divideUp(a.rows, 2 * kOrder) * kOrder, bottom = a.rows - top;
  const Matrix first = a.block(0, 0, top, top), side = a.block(top, 0, bottom, top);
  const Matrix second = a.block(top, top, bottom, bottom);
  factorFrom(call, first, origin, info);
  solveTriangular(call, first.triangle(true).conjugated(), side.transposed());
  multiply(call, kMinusOne, side, side.adjoint(), kOne, second.triangle(true));
  factorFrom(call, second, origin + top, info);
}

}  // namespace

void factorCholesky(const Call& call, const Matrix& a, int* info) { factorFrom(call, a, 0, info); }

}  // namespace chip::hipsolver
