// Level 2 is four operations, on matrices in full, banded or packed storage.
#include "libraries/hipblas/cpu/fortran_call.h"
#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/routines/routines.h"

namespace chip::blas {
namespace {

using enum Mirror;
using fortran::stored, fortran::vector;

Matrix full(In a, Index rows, Index columns) {
  require(a.step >= 1, Failure::invalidSize);
  return checkedMatrix(a, rows, columns);
}

Matrix band(In a, Index rows, Index columns, Index below, Index above) {
  require(std::min({rows, columns, below, above}) >= 0 && a.step > below + above,
          Failure::invalidSize);
  return bandMatrix(a, rows, columns, below, above);
}

Matrix fullTriangle(Fill fill, In a, Index n) {
  const bool lower = isLower(fill);
  return full(a, n, n).triangle(lower);
}

Matrix bandTriangle(Fill fill, In a, Index n, Index k) {
  return isLower(fill) ? band(a, n, n, k, 0) : band(a, n, n, 0, k);
}

Matrix packedTriangle(Fill fill, In a, Index n) { return packedMatrix(a, n, isLower(fill)); }

Matrix triangular(Operation operation, Diagonal diagonal, Matrix triangle) {
  triangle.hasUnitDiagonal = isUnit(diagonal);
  return applied(operation, triangle);
}

double costOf(const Matrix& a) {
  return double(a.rows) * double(std::min(a.columns, a.below + a.above + 1));
}

// Each of the four takes the start of its Fortran call, up to the sizes, and adds the rest.
void product(const Call& call, FortranCall&& routine, In alpha, const Matrix& a, In x, In beta,
             Out y) {
  const Matrix xs = checkedVector(x, a.columns), ys = checkedVector(y, a.rows);
  if (!hasWork(call, a)) return;
  const Scalar factor = call.scalar(alpha), keep = call.scalar(beta);
  if (factor.is(0) && keep.is(1)) return;
  requireData(y);
  requireDataUnlessZero(factor, a, x);
  routine.with(factor, stored(a), vector(x, xs.rows), keep, vector(y, ys.rows));
  if (routine.tryOn(call, costOf(a))) return;
  multiplyVector(call, factor, a, xs, keep, ys);
}

void productInPlace(const Call& call, FortranCall&& routine, const Matrix& a, Out x) {
  const Matrix xs = checkedVector(x, a.rows);
  if (!hasWork(call, a)) return;
  requireData(a, x);
  if (routine.with(stored(a), vector(x, a.rows)).tryOn(call, costOf(a))) return;
  const Scratch old(call, x.type, a.rows, 1);
  copyVector(call, xs, old);
  multiplyVector(call, kOne, a, old, kZero, xs);
}

void solve(const Call& call, FortranCall&& routine, const Matrix& a, Out x) {
  const Matrix xs = checkedVector(x, a.rows);
  if (!hasWork(call, a)) return;
  requireData(a, x);
  if (routine.with(stored(a), vector(x, a.rows)).tryOn(call, costOf(a))) return;
  solveTriangular(call, a, xs);
}

enum class Rank { one, oneConjugated, two };

void update(const Call& call, FortranCall&& routine, Rank rank, In alpha, In x, In y,
            const Matrix& a) {
  const Matrix xs = checkedVector(x, a.rows), ys = checkedVector(y, a.columns);
  if (!hasWork(call, a)) return;
  const Scalar factor = call.scalar(alpha);
  if (factor.is(0)) return;
  requireData(x, y, a);
  routine.with(factor, vector(x, a.rows));
  if (a.mirror == zeros || rank == Rank::two) routine.with(vector(y, a.columns));
  if (routine.with(stored(a)).tryOn(call, costOf(a))) return;
  const bool conjugatesY = rank == Rank::oneConjugated || a.mirror == hermitian;
  addOuterProduct(call, factor, xs, conjugatesY ? ys.conjugated() : ys, rank == Rank::two, a);
}

}  // namespace

void gemv(const Call& call, Operation operation, Index m, Index n, In alpha, In a, In x, In beta,
          Out y) {
  product(call, {"?gemv", operation, m, n}, alpha, applied(operation, full(a, m, n)), x, beta, y);
}

void gbmv(const Call& call, Operation operation, Index m, Index n, Index below, Index above,
          In alpha, In a, In x, In beta, Out y) {
  product(call, {"?gbmv", operation, m, n, below, above}, alpha,
          applied(operation, band(a, m, n, below, above)), x, beta, y);
}

void symv(const Call& call, Fill fill, Index n, In alpha, In a, In x, In beta, Out y) {
  product(call, {"?symv", fill, n}, alpha, fullTriangle(fill, a, n).mirrored(symmetric), x, beta,
          y);
}

void hemv(const Call& call, Fill fill, Index n, In alpha, In a, In x, In beta, Out y) {
  product(call, {"?hemv", fill, n}, alpha, fullTriangle(fill, a, n).mirrored(hermitian), x, beta,
          y);
}

void sbmv(const Call& call, Fill fill, Index n, Index k, In alpha, In a, In x, In beta, Out y) {
  product(call, {"?sbmv", fill, n, k}, alpha, bandTriangle(fill, a, n, k).mirrored(symmetric), x,
          beta, y);
}

void hbmv(const Call& call, Fill fill, Index n, Index k, In alpha, In a, In x, In beta, Out y) {
  product(call, {"?hbmv", fill, n, k}, alpha, bandTriangle(fill, a, n, k).mirrored(hermitian), x,
          beta, y);
}

void spmv(const Call& call, Fill fill, Index n, In alpha, In a, In x, In beta, Out y) {
  product(call, {"?spmv", fill, n}, alpha, packedTriangle(fill, a, n).mirrored(symmetric), x, beta,
          y);
}

void hpmv(const Call& call, Fill fill, Index n, In alpha, In a, In x, In beta, Out y) {
  product(call, {"?hpmv", fill, n}, alpha, packedTriangle(fill, a, n).mirrored(hermitian), x, beta,
          y);
}

void trmv(const Call& call, Fill fill, Operation operation, Diagonal diagonal, Index n, In a,
          Out x) {
  productInPlace(call, {"?trmv", fill, operation, diagonal, n},
                 triangular(operation, diagonal, fullTriangle(fill, a, n)), x);
}

void tbmv(const Call& call, Fill fill, Operation operation, Diagonal diagonal, Index n, Index k,
          In a, Out x) {
  productInPlace(call, {"?tbmv", fill, operation, diagonal, n, k},
                 triangular(operation, diagonal, bandTriangle(fill, a, n, k)), x);
}

void tpmv(const Call& call, Fill fill, Operation operation, Diagonal diagonal, Index n, In a,
          Out x) {
  productInPlace(call, {"?tpmv", fill, operation, diagonal, n},
                 triangular(operation, diagonal, packedTriangle(fill, a, n)), x);
}

void trsv(const Call& call, Fill fill, Operation operation, Diagonal diagonal, Index n, In a,
          Out x) {
  solve(call, {"?trsv", fill, operation, diagonal, n},
        triangular(operation, diagonal, fullTriangle(fill, a, n)), x);
}

void tbsv(const Call& call, Fill fill, Operation operation, Diagonal diagonal, Index n, Index k,
          In a, Out x) {
  solve(call, {"?tbsv", fill, operation, diagonal, n, k},
        triangular(operation, diagonal, bandTriangle(fill, a, n, k)), x);
}

void tpsv(const Call& call, Fill fill, Operation operation, Diagonal diagonal, Index n, In a,
          Out x) {
  solve(call, {"?tpsv", fill, operation, diagonal, n},
        triangular(operation, diagonal, packedTriangle(fill, a, n)), x);
}

void ger(const Call& call, Index m, Index n, In alpha, In x, In y, Out a) {
  update(call, {isComplex(a.type) ? "?geru" : "?ger", m, n}, Rank::one, alpha, x, y, full(a, m, n));
}

void geru(const Call& call, Index m, Index n, In alpha, In x, In y, Out a) {
  ger(call, m, n, alpha, x, y, a);
}

void gerc(const Call& call, Index m, Index n, In alpha, In x, In y, Out a) {
  update(call, {"?gerc", m, n}, Rank::oneConjugated, alpha, x, y, full(a, m, n));
}

void syr(const Call& call, Fill fill, Index n, In alpha, In x, Out a) {
  update(call, {"?syr", fill, n}, Rank::one, alpha, x, x,
         fullTriangle(fill, a, n).mirrored(symmetric));
}

void her(const Call& call, Fill fill, Index n, In alpha, In x, Out a) {
  update(call, {"?her", fill, n}, Rank::one, alpha, x, x,
         fullTriangle(fill, a, n).mirrored(hermitian));
}

void spr(const Call& call, Fill fill, Index n, In alpha, In x, Out a) {
  // OpenBLAS starts a backward complex vector in the wrong place.
  update(call, {isComplex(a.type) && x.step < 0 ? nullptr : "?spr", fill, n}, Rank::one, alpha, x,
         x, packedTriangle(fill, a, n).mirrored(symmetric));
}

void hpr(const Call& call, Fill fill, Index n, In alpha, In x, Out a) {
  update(call, {"?hpr", fill, n}, Rank::one, alpha, x, x,
         packedTriangle(fill, a, n).mirrored(hermitian));
}

void syr2(const Call& call, Fill fill, Index n, In alpha, In x, In y, Out a) {
  update(call, {"?syr2", fill, n}, Rank::two, alpha, x, y,
         fullTriangle(fill, a, n).mirrored(symmetric));
}

void her2(const Call& call, Fill fill, Index n, In alpha, In x, In y, Out a) {
  update(call, {"?her2", fill, n}, Rank::two, alpha, x, y,
         fullTriangle(fill, a, n).mirrored(hermitian));
}

void spr2(const Call& call, Fill fill, Index n, In alpha, In x, In y, Out a) {
  update(call, {"?spr2", fill, n}, Rank::two, alpha, x, y,
         packedTriangle(fill, a, n).mirrored(symmetric));
}

void hpr2(const Call& call, Fill fill, Index n, In alpha, In x, In y, Out a) {
  update(call, {"?hpr2", fill, n}, Rank::two, alpha, x, y,
         packedTriangle(fill, a, n).mirrored(hermitian));
}

}  // namespace chip::blas
