#include "libraries/hipsolver/routines.h"

#include <hipsolver/hipsolver.h>

#include "libraries/hipsolver/kernels.h"

namespace chip::hipsolver {
namespace {

// A routine that cannot fail may be called without `info`.
void clear(const Call& call, Out info, Index count) {
  if (!info.data || count == 0) return;
  check(hipMemsetAsync(info.member<int>(0), 0, count * sizeof(int), call.handle.stream));
}

// Ends the checks, clears `info`, and says whether there is work to do.
template <class... Data>
bool start(const Call& call, Out info, const Matrix& result, const Data&... needed) {
  const bool isNeeded = hasWork(call, result);
  if (isNeeded) requireData(result, needed...);
  clear(call, info, call.batchCount);
  return isNeeded;
}

// Where the upper triangle is stored, its transpose holds the factor of the conjugate matrix.
Matrix lowerTriangle(Fill fill, In a, Index n) {
  const bool lower = isLower(fill);
  const Matrix as = checkedMatrix(a, n, n);
  return lower ? as : as.transposed();
}

}  // namespace

void potrf(const Call& call, Fill fill, Index n, Out a, Out info) {
  const Matrix as = lowerTriangle(fill, a, n);
  if (start(call, info, as, info)) factorCholesky(call, as, info.member<int>(0));
}

void potrs(const Call& call, Fill fill, Index n, Index columns, In a, Out b, Out info) {
  const Matrix stored = lowerTriangle(fill, a, n).triangle(true), bs = checkedMatrix(b, n, columns);
  const bool isNeeded = hasWork(call, bs);
  if (isNeeded) requireData(a, b);
  clear(call, info, 1);  // one report, even for a batch
  if (!isNeeded) return;
  const Matrix factor = isLower(fill) ? stored : stored.conjugated();
  solveTriangular(call, factor, bs);
  solveTriangular(call, factor.adjoint(), bs);
}

void getrf(const Call& call, Index m, Index n, Out a, Out pivots, Out info) {
  const Matrix as = checkedMatrix(a, m, n);
  if (start(call, info, as, info)) factorLu(call, as, pivots, info.member<int>(0));
}

void getrs(const Call& call, Operation operation, Index n, Index columns, In a, In pivots, Out b,
           Out info) {
  const bool isTransposed = isTransposing(operation);
  const Matrix as = checkedMatrix(a, n, n), bs = checkedMatrix(b, n, columns);
  if (!start(call, info, bs, a)) return;
  solveLu(call, operation == Operation::adjoint ? as.conjugated() : as, isTransposed, pivots, bs);
}

void geqrf(const Call& call, Index m, Index n, Out a, Out tau, Out info) {
  const Matrix as = checkedMatrix(a, m, n);
  if (start(call, info, as, tau)) factorQr(call, as, tau);
}

void orgqr(const Call& call, Index m, Index n, Index k, Out a, In tau, Out info) {
  require(0 <= k && k <= n && n <= m, Failure::invalidSize);
  const Matrix as = checkedMatrix(a, m, n);
  if (k > 0) requireData(tau);
  if (!start(call, info, as)) return;
  const Scratch vectors(call, a.type, m, k);
  copyMatrix(call, as, vectors);
  copyMatrix(call, identityMatrix(m, n), as);
  reflectColumns(call, vectors, tau, false, as);
}

void ungqr(const Call& call, Index m, Index n, Index k, Out a, In tau, Out info) {
  orgqr(call, m, n, k, a, tau, info);
}

void ormqr(const Call& call, Side side, Operation operation, Index m, Index n, Index k, In a,
           In tau, Out c, Out info) {
  const bool left = isLeft(side), isAdjoint = isTransposing(operation);
  require(!isComplex(a.type) || operation != Operation::transpose, Failure::invalidValue);
  const Matrix vectors = checkedMatrix(a, left ? m : n, k), cs = checkedMatrix(c, m, n);
  require(k <= vectors.rows, Failure::invalidSize);
  if (k > 0 && !cs.isEmpty()) requireData(a, tau);
  if (start(call, info, cs))
    (left ? reflectColumns : reflectRows)(call, vectors, tau, isAdjoint, cs);
}

void unmqr(const Call& call, Side side, Operation operation, Index m, Index n, Index k, In a,
           In tau, Out c, Out info) {
  ormqr(call, side, operation, m, n, k, a, tau, c, info);
}

void syevd(const Call& call, int job, Fill fill, Index n, Out a, Out values, Out info) {
  const bool wantsVectors = job == HIPSOLVER_EIG_MODE_VECTOR, lower = isLower(fill);
  require(wantsVectors || job == HIPSOLVER_EIG_MODE_NOVECTOR, Failure::invalidEnum);
  const Matrix as = checkedMatrix(a, n, n);
  if (!start(call, info, as, values, info)) return;
  findEigenvalues(call, as.triangle(lower).mirrored(Mirror::hermitian), values,
                  wantsVectors ? as : Matrix{}, info.member<int>(0));
}

void heevd(const Call& call, int job, Fill fill, Index n, Out a, Out values, Out info) {
  syevd(call, job, fill, n, a, values, info);
}

}  // namespace chip::hipsolver
