#include "libraries/hipblas/cpu/fortran_call.h"
#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/routines/routines.h"

namespace chip::blas {
namespace {

using enum Mirror;
using fortran::matrix;

// The scalars of c = alpha a b + beta c, once the pointers that they need are checked.
struct Factors {
  Scalar alpha, beta;

  Factors(const Call& call, In alphaOperand, const Matrix& a, const Matrix& b, In betaOperand,
          const Matrix& c)
      : alpha(a.columns == 0 ? kZero : call.scalar(alphaOperand)), beta(call.scalar(betaOperand)) {
    requireDataUnlessZero(alpha, a, b);
    if (!alpha.is(0) || !beta.is(1)) requireData(c);
  }
};

void mirroredProduct(const Call& call, Mirror mirror, Side side, Fill fill, Index m, Index n,
                     In alpha, In a, In b, In beta, Out c) {
  const bool left = isLeft(side), lower = isLower(fill);
  const Index order = left ? m : n;
  const Matrix as = checkedMatrix(a, order, order).triangle(lower).mirrored(mirror);
  const Matrix bs = checkedMatrix(b, m, n), cs = checkedMatrix(c, m, n);
  if (!hasWork(call, cs)) return;
  const Factors factors(call, alpha, as, bs, beta, cs);
  const FortranCall routine(mirror == hermitian ? "?hemm" : "?symm", side, fill, m, n,
                            factors.alpha, matrix(a), matrix(b), factors.beta, matrix(c));
  if (routine.tryOn(call, productCost(m, n, order))) return;
  multiply(call, factors.alpha, left ? as : bs, left ? bs : as, factors.beta, cs);
}

// `name` is the Fortran routine's, if there is one.
void rankUpdate(const Call& call, const char* name, Mirror mirror, bool isTwofold, Fill fill,
                Operation operation, Index n, Index k, In alpha, In a, In b, In beta, Out c) {
  const bool lower = isLower(fill);
  const Operation foreign = mirror == hermitian ? Operation::transpose : Operation::adjoint;
  require(!isComplex(c.type) || operation != foreign, Failure::invalidValue);
  const Matrix as = checkedMatrix(operation, a, n, k), bs = checkedMatrix(operation, b, n, k);
  const Matrix cs = checkedMatrix(c, n, n).triangle(lower).mirrored(mirror);
  if (!hasWork(call, cs)) return;
  const Factors factors(call, alpha, as, bs, beta, cs);
  FortranCall routine(name, fill, operation, n, k, factors.alpha, matrix(a));
  if (isTwofold) routine.with(matrix(b));
  if (routine.with(factors.beta, matrix(c)).tryOn(call, productCost(n, n, k))) return;
  multiply(call, factors.alpha, as, reflected(mirror, bs), factors.beta, cs);
  if (!isTwofold) return;
  const Scalar second = mirror == hermitian ? factors.alpha.conjugated() : factors.alpha;
  multiply(call, second, bs, reflected(mirror, as), kOne, cs);
}

Matrix triangular(Fill fill, Operation operation, Diagonal diagonal, In a, Index order) {
  const bool lower = isLower(fill), unit = isUnit(diagonal);
  return applied(operation, checkedMatrix(a, order, order).triangle(lower, unit));
}

// trmm or trsm, which both work in place.
FortranCall triangularRoutine(const char* name, Side side, Fill fill, Operation operation,
                              Diagonal diagonal, const Scalar& alpha, In a, const Matrix& b) {
  return {name,   side,      fill,  operation, diagonal,
          b.rows, b.columns, alpha, matrix(a), matrix(b.memory)};
}

void scale(const Call& call, Scalar factor, const Matrix& c) {
  if (!factor.is(1)) addMatrices(call, factor, c, kZero, {}, c);
}

// A result may replace an operand only if each element takes its own place.
void requireSameLayoutIfShared(const Matrix& operand, const Matrix& result) {
  require(dataOf(operand) != dataOf(result) ||
              (operand.rowStep == result.rowStep && operand.columnStep == result.columnStep),
          Failure::invalidSize);
}

}  // namespace

void gemm(const Call& call, Operation onA, Operation onB, Index m, Index n, Index k, In alpha, In a,
          In b, In beta, In c, Out d) {
  const Matrix as = checkedMatrix(onA, a, m, k), bs = checkedMatrix(onB, b, k, n);
  const Matrix cs = checkedMatrix(c, m, n), ds = checkedMatrix(d, m, n);
  if (!hasWork(call, ds)) return;
  const Factors factors(call, alpha, as, bs, beta, ds);
  requireSameLayoutIfShared(cs, ds);
  if (c.data != d.data && !factors.beta.is(0)) {
    requireData(c, d);
    copyMatrix(call, cs, ds);
  }
  if (factors.alpha.is(0) && factors.beta.is(1)) return;
  const FortranCall routine("?gemm", onA, onB, m, n, fortran::Depth{k, factors.alpha},
                            factors.alpha, matrix(a), matrix(b), factors.beta, matrix(d));
  if (routine.tryOn(call, productCost(m, n, k))) return;
  multiply(call, factors.alpha, as, bs, factors.beta, ds);
}

void gemm(const Call& call, Operation onA, Operation onB, Index m, Index n, Index k, In alpha, In a,
          In b, In beta, Out c) {
  gemm(call, onA, onB, m, n, k, alpha, a, b, beta, c, c);
}

void symm(const Call& call, Side side, Fill fill, Index m, Index n, In alpha, In a, In b, In beta,
          Out c) {
  mirroredProduct(call, symmetric, side, fill, m, n, alpha, a, b, beta, c);
}

void hemm(const Call& call, Side side, Fill fill, Index m, Index n, In alpha, In a, In b, In beta,
          Out c) {
  mirroredProduct(call, hermitian, side, fill, m, n, alpha, a, b, beta, c);
}

void syrk(const Call& call, Fill fill, Operation operation, Index n, Index k, In alpha, In a,
          In beta, Out c) {
  rankUpdate(call, "?syrk", symmetric, false, fill, operation, n, k, alpha, a, a, beta, c);
}

void herk(const Call& call, Fill fill, Operation operation, Index n, Index k, In alpha, In a,
          In beta, Out c) {
  rankUpdate(call, "?herk", hermitian, false, fill, operation, n, k, alpha, a, a, beta, c);
}

void syrkx(const Call& call, Fill fill, Operation operation, Index n, Index k, In alpha, In a, In b,
           In beta, Out c) {
  rankUpdate(call, nullptr, symmetric, false, fill, operation, n, k, alpha, a, b, beta, c);
}

void herkx(const Call& call, Fill fill, Operation operation, Index n, Index k, In alpha, In a, In b,
           In beta, Out c) {
  rankUpdate(call, nullptr, hermitian, false, fill, operation, n, k, alpha, a, b, beta, c);
}

void syr2k(const Call& call, Fill fill, Operation operation, Index n, Index k, In alpha, In a, In b,
           In beta, Out c) {
  rankUpdate(call, "?syr2k", symmetric, true, fill, operation, n, k, alpha, a, b, beta, c);
}

void her2k(const Call& call, Fill fill, Operation operation, Index n, Index k, In alpha, In a, In b,
           In beta, Out c) {
  rankUpdate(call, "?her2k", hermitian, true, fill, operation, n, k, alpha, a, b, beta, c);
}

void trmm(const Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, Index m,
          Index n, In alpha, In a, In b, Out c) {
  const bool left = isLeft(side);
  const Matrix as = triangular(fill, operation, diagonal, a, left ? m : n);
  const Matrix bs = checkedMatrix(b, m, n), cs = checkedMatrix(c, m, n);
  if (!hasWork(call, cs)) return;
  const Scalar factor = call.scalar(alpha);
  requireData(c);
  if (factor.is(0)) return scale(call, kZero, cs);
  requireData(a, b);
  // c may be b, even where two arrays of pointers differ.
  const bool mayOverlap = b.data == c.data || b.isArray;
  if (call.handle.usesOpenBlas && (!mayOverlap || b.step == c.step)) {
    const bool isInPlace =
        b.data == c.data ||
        FortranCall("?lacpy", 'A', m, n, matrix(b), matrix(c)).tryOn(call, double(m) * n);
    if (isInPlace && triangularRoutine("?trmm", side, fill, operation, diagonal, factor, a, cs)
                         .tryOn(call, productCost(m, n, as.rows)))
      return;
  }
  const Scratch old(call, b.type, mayOverlap ? m : 0, n);
  copyMatrix(call, bs, old);
  const Matrix& source = mayOverlap ? old : bs;
  multiply(call, factor, left ? as : source, left ? source : as, kZero, cs);
}

void trsm(const Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, Index m,
          Index n, In alpha, In a, Out b) {
  const bool left = isLeft(side);
  const Matrix as = triangular(fill, operation, diagonal, a, left ? m : n);
  const Matrix bs = checkedMatrix(b, m, n);
  if (!hasWork(call, bs)) return;
  const Scalar factor = call.scalar(alpha);
  requireData(b);
  requireDataUnlessZero(factor, a);
  if (triangularRoutine("?trsm", side, fill, operation, diagonal, factor, a, bs)
          .tryOn(call, productCost(m, n, as.rows)))
    return;
  if (!factor.is(0))
    solveTriangular(call, left ? as : as.transposed(), left ? bs : bs.transposed());
  // Last, so that a zero on the device gives zeros whatever a holds.
  scale(call, factor, bs);
}

void trtri(const Call& call, Fill fill, Diagonal diagonal, Index n, In a, Out inverse) {
  const Matrix as = triangular(fill, Operation::none, diagonal, a, n);
  const Matrix result = checkedMatrix(inverse, n, n);
  if (!hasWork(call, result)) return;
  requireData(a, inverse);
  const Scratch solution(call, a.type, n, n);
  copyMatrix(call, identityMatrix(n, n), solution);
  if (!triangularRoutine("?trsm", Side::left, fill, Operation::none, diagonal, kOne, a, solution)
           .tryOn(call, productCost(n, n, n)))
    solveTriangular(call, as, solution);
  copyMatrix(call, solution, result);
}

void geam(const Call& call, Operation onA, Operation onB, Index m, Index n, In alpha, In a, In beta,
          In b, Out c) {
  const Matrix as = checkedMatrix(onA, a, m, n), bs = checkedMatrix(onB, b, m, n);
  const Matrix cs = checkedMatrix(c, m, n);
  if (!hasWork(call, cs)) return;
  const Scalar aFactor = call.scalar(alpha), bFactor = call.scalar(beta);
  requireData(c);
  requireDataUnlessZero(aFactor, a);
  requireDataUnlessZero(bFactor, b);
  if (!aFactor.is(0)) requireSameLayoutIfShared(as, cs);
  if (!bFactor.is(0)) requireSameLayoutIfShared(bs, cs);
  addMatrices(call, aFactor, as, bFactor, bs, cs);
}

void dgmm(const Call& call, Side side, Index m, Index n, In a, In x, Out c) {
  const bool left = isLeft(side);
  const Matrix as = checkedMatrix(a, m, n), cs = checkedMatrix(c, m, n);
  if (!hasWork(call, cs)) return;
  requireData(a, x, c);
  // A vector's step between columns is zero, so it reads as a matrix that repeats it.
  multiplyElements(call, as, left ? columnVector(x, m) : columnVector(x, n).transposed(), cs);
}

}  // namespace chip::blas
