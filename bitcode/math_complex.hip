// What Clang calls to multiply and divide C's complex numbers, and so std::complex. As annex G of
// the C standard asks, an infinite operand is not lost to a NaN.
#include "math_support.h"

namespace chip::math {
namespace {

template <class T>
struct Complex {
  T re, im;

  __device__ bool isInfinite() const { return __builtin_isinf(re) || __builtin_isinf(im); }
  __device__ bool isLost() const { return re != re && im != im; }
  __device__ Complex times(T factor) const { return {re * factor, im * factor}; }
  __device__ Complex times(Complex other) const {
    return {fma(re, other.re, -(im * other.im)), fma(re, other.im, im * other.re)};
  }
  __device__ Complex conjugate() const { return {re, -im}; }

  // A finite number that points the same way.
  __device__ Complex direction() const {
    const auto part = [infinite = isInfinite()](T x) {
      return infinite || __builtin_isnan(x) ? copysign(T(__builtin_isinf(x) != 0), x) : x;
    };
    return {part(re), part(im)};
  }
};

template <class T>
__device__ Complex<T> multiply(Complex<T> a, Complex<T> b) {
  const Complex<T> product = a.times(b);
  if (!product.isLost() || !(a.isInfinite() || b.isInfinite())) return product;
  return a.direction().times(b.direction()).times(kInfinity<T>);
}

template <class T>
__device__ Complex<T> divide(Complex<T> a, Complex<T> b) {
  if (b.re == 0 && b.im == 0) return a.times(copysign(kInfinity<T>, b.re));
  if (b.isInfinite() && isFinite(a.re) && isFinite(a.im))
    return a.times(b.direction().conjugate()).times(T(0));
  // Scaled, so that the divisor's square stays in range.
  const int exponent = split(fmax(fabs(b.re), fabs(b.im))).exponent + 1;
  const Complex<T> scaled{ldexp(b.re, -exponent), ldexp(b.im, -exponent)};
  const Complex<T> product = multiply(a, scaled.conjugate());
  const T square = fma(scaled.re, scaled.re, scaled.im * scaled.im);
  return {ldexp(product.re / square, -exponent), ldexp(product.im / square, -exponent)};
}

}  // namespace

#define COMPLEX(name, operation, T)                           \
  extern "C" __device__ _Complex T name(T a, T b, T c, T d) { \
    const Complex<T> result = operation<T>({a, b}, {c, d});   \
    return __builtin_complex(result.re, result.im);           \
  }
COMPLEX(__mulsc3, multiply, float)
COMPLEX(__muldc3, multiply, double)
COMPLEX(__divsc3, divide, float)
COMPLEX(__divdc3, divide, double)

}  // namespace chip::math
