#include "libraries/hipblas/routines/lu.h"

#include "libraries/hipblas/cpu/fortran_call.h"
#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/routines/routines.h"

namespace chip::blas {
namespace {

// Beside an array of matrices, the pivots of all of them lie end to end.
Operand pivotsOf(const Call& call, Operand pivots, Index n) {
  if (call.form == Form::arrays) pivots.stride = n;
  return pivots;
}

// Whether there is a member of the batch to report on, even if its matrix is empty.
bool hasReport(const Call& call, Out info) {
  require(call.batchCount >= 0, Failure::invalidSize);
  if (call.batchCount > 0) requireData(info);
  return call.batchCount > 0;
}

// The place of getrs's first bad argument after the handle, or zero.
int firstBadArgument(const Call& call, Index n, Index columns, In a, In pivots, In b) {
  const int stride = call.form == Form::strided;
  if (n < 0) return 2;
  if (columns < 0) return 3;
  if (!a.data && n > 0) return 4;
  if (a.step < std::max<Index>(n, 1)) return 5;
  if (!pivots.data && n > 0) return 6 + stride;
  if (!b.data && n > 0 && columns > 0) return 7 + 2 * stride;
  if (b.step < std::max<Index>(n, 1)) return 8 + 2 * stride;
  return call.batchCount < 0 ? 10 + 3 * stride : 0;
}

}  // namespace

// LAPACK has no routine that leaves the rows in place.
void factorWithPivots(const Call& call, const Matrix& a, In pivots, int* info) {
  const FortranCall routine(pivots.data ? "?getrf" : nullptr, a.rows, a.columns, fortran::stored(a),
                            fortran::Address{pivots}, fortran::Info{info});
  if (!routine.tryOn(call, factoringCost(a.rows, a.columns))) factorLu(call, a, pivots, info);
}

void solveWithPivots(const Call& call, Operation operation, const Matrix& factors, In pivots,
                     const Matrix& b) {
  const FortranCall routine(pivots.data ? "?getrs" : nullptr, operation, b.rows, b.columns,
                            fortran::stored(factors), fortran::Address{pivots}, fortran::stored(b),
                            fortran::Info{});
  if (routine.tryOn(call, productCost(b.rows, b.columns, b.rows))) return;
  solveLu(call, operation == Operation::adjoint ? factors.conjugated() : factors,
          isTransposing(operation), pivots, b);
}

void getrf(const Call& call, Index n, Out a, Out pivots, Out info) {
  const Matrix as = checkedMatrix(a, n, n);
  if (!hasReport(call, info)) return;
  if (n > 0) requireData(a);
  factorWithPivots(call, as, pivotsOf(call, pivots, n), info.member<int>(0));
}

void getrs(const Call& call, Operation operation, Index n, Index columns, In a, In pivots, Out b,
           Out hostInfo) {
  requireValid(operation);
  requireData(hostInfo);
  const int bad = firstBadArgument(call, n, columns, a, pivots, b);
  *hostInfo.member<int>(0) = -bad;
  require(bad == 0, Failure::invalidValue);
  const Matrix as = fullMatrix(a, n, n), bs = fullMatrix(b, n, columns);
  if (!hasWork(call, bs)) return;
  solveWithPivots(call, operation, as, pivotsOf(call, pivots, n), bs);
}

void getri(const Call& call, Index n, In a, In pivots, Out inverse, Out info) {
  const Matrix as = checkedMatrix(a, n, n), result = checkedMatrix(inverse, n, n);
  if (!hasReport(call, info)) return;
  if (n > 0) requireData(a, inverse);
  findZeroPivot(call, as, info.member<int>(0));
  copyMatrix(call, identityMatrix(n, n), result);
  solveWithPivots(call, Operation::none, as, pivotsOf(call, pivots, n), result);
}

}  // namespace chip::blas
