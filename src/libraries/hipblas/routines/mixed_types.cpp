// The Ex routines, whose types are arguments. They accept the mixtures that rocBLAS does.
#include "libraries/hipblas/routines/routines.h"

namespace chip::blas {
namespace {

template <class... Types>
void requireSupport(bool isSupported, Types... types) {
  require(((types != Type::none) && ...), Failure::invalidEnum);
  require(isSupported, Failure::notSupported);
}

bool isFloating(Type type) { return type >= Type::f16; }

// Whether `other` is the data's own type, or the wider one that it is computed in.
bool suits(Type other, Type data) { return other == data || other == wideOf(data); }

bool isPair(In x, In y, Type compute) {
  return isFloating(x.type) && x.type == y.type && suits(compute, x.type);
}

void requireDotTypes(In x, In y, Out result, Type compute) {
  requireSupport(isPair(x, y, compute) && suits(result.type, x.type), x.type, y.type, result.type,
                 compute);
}

bool scales(In scalar, In x) { return suits(scalar.type, x.type) || scalar.type == realOf(x.type); }

}  // namespace

void axpyEx(const Call& call, Index n, In alpha, In x, Out y, Type compute) {
  requireSupport(isPair(x, y, compute) && scales(alpha, x), alpha.type, x.type, y.type, compute);
  axpy(call, n, alpha, x, y);
}

void scalEx(const Call& call, Index n, In alpha, Out x, Type compute) {
  requireSupport(isPair(x, x, compute) && scales(alpha, x), alpha.type, x.type, compute);
  scal(call, n, alpha, x);
}

void rotEx(const Call& call, Index n, Out x, Out y, In c, In s, Type compute) {
  requireSupport(isPair(x, y, compute) && scales(s, x), x.type, y.type, s.type, compute);
  rot(call, n, x, y, typed(c, s.type), s);
}

void dotEx(const Call& call, Index n, In x, In y, Out result, Type compute) {
  requireDotTypes(x, y, result, compute);
  dot(call, n, x, y, result);
}

void dotcEx(const Call& call, Index n, In x, In y, Out result, Type compute) {
  requireDotTypes(x, y, result, compute);
  dotc(call, n, x, y, result);
}

void nrm2Ex(const Call& call, Index n, In x, Out result, Type compute) {
  const Type real = realOf(x.type);
  requireSupport(isFloating(real) && suits(result.type, real) && suits(realOf(compute), real),
                 x.type, result.type, compute);
  nrm2(call, n, x, result);
}

void gemmEx(const Call& call, Operation onA, Operation onB, Index m, Index n, Index k, In alpha,
            In a, In b, In beta, In c, Out d, Type compute) {
  // A compute type may name only the precision of complex data.
  if (compute == realOf(a.type)) compute = a.type;
  const bool isIntegral = a.type == Type::i8 && c.type == Type::i32 && compute == Type::i32;
  const bool isMixture = isPair(a, b, compute) && (c.type == a.type || c.type == compute);
  requireSupport(a.type == b.type && c.type == d.type && (isIntegral || isMixture), a.type, b.type,
                 c.type, d.type, compute);
  gemm(call, onA, onB, m, n, k, typed(alpha, compute), a, b, typed(beta, compute), c, d);
}

void gemmEx(const Call& call, Operation onA, Operation onB, Index m, Index n, Index k, In alpha,
            In a, In b, In beta, Out c, Type compute) {
  gemmEx(call, onA, onB, m, n, k, alpha, a, b, beta, c, c, compute);
}

// The inverses of the diagonal blocks only spare rocBLAS some work, and substitution needs none.
void trsmEx(const Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, Index m,
            Index n, In alpha, In a, Out b, In, Index, Type compute) {
  requireSupport(isFloating(compute) && !isNarrow(compute), compute);
  trsm(call, side, fill, operation, diagonal, m, n, typed(alpha, compute), typed(a, compute),
       typed(b, compute));
}

}  // namespace chip::blas
