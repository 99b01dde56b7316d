#include "libraries/hipsolver/routines.h"

#include <hipsolver/hipsolver.h>

#include "libraries/hipblas/core/numbers.h"
#include "libraries/hipblas/cpu/fortran_call.h"
#include "libraries/hipblas/cpu/host_work.h"
#include "libraries/hipblas/routines/lu.h"
#include "libraries/hipsolver/kernels.h"

namespace chip::hipsolver {
namespace {

using fortran::Address, fortran::Info, fortran::matrix, fortran::Workspace;

// Beyond it, the length of syevd's workspace does not fit LAPACK's integers.
constexpr Index kLargestForSyevd = 32000;

// A routine that cannot fail may be called without `info`.
void clear(const Call& call, Out info, Index count) {
  if (!info.data || count == 0) return;
  int* const reports = info.member<int>(0);
  // A fill would leave the stream busy, and so keep a small call from running at once.
  if (call.handle.usesOpenBlas)
    return runInStream(call, count, [=] { std::fill_n(reports, count, 0); });
  check(hipMemsetAsync(reports, 0, count * sizeof(int), call.handle.stream));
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

// OpenBLAS's potrf takes a NaN for a positive pivot, where LAPACK's reports it.
void reportNanPivots(const Call& call, In a, Index n, int* info) {
  runInStream(call, double(n) * call.batchCount, [=, count = call.batchCount] {
    for (Index member = 0; member < count; ++member) {
      const char* elements = a.from(member).member<char>(0);
      const Index end = info[member] ? info[member] : n;
      for (Index i = 0; i < end; ++i) {
        const char* pivot = elements + i * (a.step + 1) * sizeOf(a.type);
        if (!std::isnan(realOf(a.type) == Type::f32 ? loadAs<float>(pivot, Type::f32)
                                                    : loadAs<double>(pivot, Type::f64)))
          continue;
        info[member] = i + 1;
        break;
      }
    }
  });
}

}  // namespace

void potrf(const Call& call, Fill fill, Index n, Out a, Out info) {
  const Matrix as = lowerTriangle(fill, a, n);
  if (!start(call, info, as, info)) return;
  int* const reports = info.member<int>(0);
  if (FortranCall("?potrf", fill, n, matrix(a), Info{reports}).tryOn(call, factoringCost(n, n)))
    return reportNanPivots(call, a, n, reports);
  factorCholesky(call, as, reports);
}

void potrs(const Call& call, Fill fill, Index n, Index columns, In a, Out b, Out info) {
  const Matrix stored = lowerTriangle(fill, a, n).triangle(true), bs = checkedMatrix(b, n, columns);
  const bool isNeeded = hasWork(call, bs);
  if (isNeeded) requireData(a, b);
  clear(call, info, 1);  // one report, even for a batch
  if (!isNeeded) return;
  const FortranCall routine("?potrs", fill, n, columns, matrix(a), matrix(b), Info{});
  if (routine.tryOn(call, productCost(n, columns, n))) return;
  const Matrix factor = isLower(fill) ? stored : stored.conjugated();
  solveTriangular(call, factor, bs);
  solveTriangular(call, factor.adjoint(), bs);
}

void getrf(const Call& call, Index m, Index n, Out a, Out pivots, Out info) {
  const Matrix as = checkedMatrix(a, m, n);
  if (start(call, info, as, info)) factorWithPivots(call, as, pivots, info.member<int>(0));
}

void getrs(const Call& call, Operation operation, Index n, Index columns, In a, In pivots, Out b,
           Out info) {
  requireValid(operation);
  const Matrix as = checkedMatrix(a, n, n), bs = checkedMatrix(b, n, columns);
  if (start(call, info, bs, a)) solveWithPivots(call, operation, as, pivots, bs);
}

void geqrf(const Call& call, Index m, Index n, Out a, Out tau, Out info) {
  const Matrix as = checkedMatrix(a, m, n);
  if (!start(call, info, as, tau)) return;
  const FortranCall routine("?geqrf", m, n, matrix(a), Address{tau}, Workspace{a.type}, Info{});
  if (!routine.tryOn(call, factoringCost(m, n))) factorQr(call, as, tau);
}

void orgqr(const Call& call, Index m, Index n, Index k, Out a, In tau, Out info) {
  require(0 <= k && k <= n && n <= m, Failure::invalidSize);
  const Matrix as = checkedMatrix(a, m, n);
  if (k > 0) requireData(tau);
  if (!start(call, info, as)) return;
  const FortranCall routine(isComplex(a.type) ? "?ungqr" : "?orgqr", m, n, k, matrix(a),
                            Address{tau}, Workspace{a.type}, Info{});
  if (routine.tryOn(call, factoringCost(m, n))) return;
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
  if (!start(call, info, cs)) return;
  const char across = isComplex(a.type) ? 'C' : 'T';
  const FortranCall routine(isComplex(a.type) ? "?unmqr" : "?ormqr", side, isAdjoint ? across : 'N',
                            m, n, k, matrix(a), Address{tau}, matrix(c), Workspace{a.type}, Info{});
  if (routine.tryOn(call, productCost(m, n, 4.0 * k))) return;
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
  FortranCall routine(isComplex(a.type) ? "?heevd" : "?syevd", wantsVectors ? 'V' : 'N', fill, n,
                      matrix(a), Address{values}, Workspace{a.type});
  if (isComplex(a.type)) routine.with(Workspace{realOf(a.type)});
  routine.with(Workspace{Type::i32}, Info{info.member<int>(0)});
  if (n <= kLargestForSyevd && routine.tryOn(call, 10 * factoringCost(n, n))) return;
  findEigenvalues(call, as.triangle(lower).mirrored(Mirror::hermitian), values,
                  wantsVectors ? as : Matrix{}, info.member<int>(0));
}

void heevd(const Call& call, int job, Fill fill, Index n, Out a, Out values, Out info) {
  syevd(call, job, fill, n, a, values, info);
}

}  // namespace chip::hipsolver
