#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/routines/routines.h"

namespace chip::blas {
namespace {

// The place of the first bad argument after the handle, or zero.
int firstBadArgument(const Call& call, Operation operation, Index m, Index n, Index columns, In a,
                     In b, In info) {
  const int stride = call.form == Form::strided;
  if (operation == (isComplex(a.type) ? Operation::transpose : Operation::adjoint)) return 1;
  if (m < 0) return 2;
  if (n < 0) return 3;
  if (columns < 0) return 4;
  if (!a.data && m > 0 && n > 0) return 5;
  if (a.step < m) return 6;
  if (!b.data && std::max(m, n) > 0 && columns > 0) return 7 + stride;
  if (b.step < std::max(m, n)) return 8 + stride;
  if (!info.data && call.batchCount > 0) return 10 + 2 * stride;
  return call.batchCount < 0 ? 11 + 2 * stride : 0;
}

}  // namespace

void gels(const Call& call, Operation operation, Index m, Index n, Index columns, Out a, Out b,
          Out hostInfo, Out info) {
  requireValid(operation);
  requireData(hostInfo);
  const int bad = firstBadArgument(call, operation, m, n, columns, a, b, info);
  *hostInfo.member<int>(0) = -bad;
  require(bad == 0, Failure::invalidValue);
  if (call.batchCount == 0) return;

  // A wide matrix's LQ is the QR of its transpose, whose conjugate is that of its adjoint.
  const bool isTall = m >= n;
  const Matrix stored = isTall ? fullMatrix(a, m, n) : fullMatrix(a, m, n).transposed();
  const Matrix factors = isTall ? stored : stored.conjugated();
  const Index rank = factors.columns;
  const Matrix r = factors.rowRange(0, rank).triangle(false);
  const Scratch tau(call, a.type, rank, 1);
  factorQr(call, stored, tau.memory);
  findZeroPivot(call, r, info.member<int>(0));

  const Matrix bs = fullMatrix(b, factors.rows, columns), top = bs.rowRange(0, rank);
  if (bs.isEmpty()) return;
  if (isTall != isTransposing(operation) && rank > 0) {
    reflectColumns(call, factors, tau.memory, true, bs);
    solveTriangular(call, r, top);
  } else {
    solveTriangular(call, r.adjoint(), top);
    addMatrices(call, kZero, {}, kZero, {}, bs.rowRange(rank, bs.rows - rank));
    reflectColumns(call, factors, tau.memory, false, bs);
  }
}

}  // namespace chip::blas
