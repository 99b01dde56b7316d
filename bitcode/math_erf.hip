// The relatives of the error function, from the driver's erf and erfc.
#include "math_support.h"

namespace chip::math {
namespace {

template <class T>
constexpr T kHalfRootPi = 0.88622692545275801365;
template <class T>
constexpr T kRootHalf = 0.70710678118654752440;
// What kRootHalf lacks.
template <class T>
constexpr T kRootHalfLow = (0.70710678118654752440 - kRootHalf<T>)-4.8336466567264565186e-17;

template <class T>
__device__ T erfcx(T x) {
  if (x > (kIsFloat<T> ? 9 : 26)) {
    // erfc is about to underflow, and the asymptotic series has become exact.
    const T step = T(-0.5) / x / x;
    T series = 1;
    for (int odd = 13; odd > 0; odd -= 2) series = fma(series, odd * step, T(1));
    return T(0.56418958354775628695) * series / x;
  }
  const Pair<T> square = exactProduct(x, x);
  const T result = exp(square.high) * erfc(x);
  return isFinite(result) ? fma(result, square.low, result) : result;
}

template <class T>
__device__ T normcdf(T x) {
  const Pair<T> scaled = exactProduct(-x, kRootHalf<T>);
  const T result = erfc(scaled.high) / 2;
  if (!(x < -1 && x > -40)) return result;
  // In the tail, erfc magnifies the rounding of its argument.
  const T lost = fma(-x, kRootHalfLow<T>, scaled.low);
  return fma(result, -2 * scaled.high * lost, result);
}

// The inverse of erf on [-0.5, 0.5], by Newton's method from the start of its series.
template <class T>
__device__ T inverseNearZero(T y) {
  const T linear = kHalfRootPi<T> * y, square = linear * linear;
  if (square < kEpsilon<T>) return linear;
  T x = linear * fma(square, fma(square, fma(square, T(0.24), T(7.0 / 30)), T(1.0 / 3)), T(1));
#pragma nounroll
  for (int step = kIsFloat<T> ? 1 : 3; step > 0; --step)
    x = fma(y - erf(x), kHalfRootPi<T> * exp(x * x), x);
  return x;
}

// The inverse of erfc on [0, 0.5], by Newton's method on its logarithm, which cannot underflow.
template <class T>
__device__ T inverseInTail(T y) {
  if (y == 0) return kInfinity<T>;
  // Winitzki's approximation has two or three digits right.
  constexpr T kShape = 0.147;
  const T logarithm = log(y), spread = logarithm + log(2 - y);
  const T middle = T(2 / (3.14159265358979 * 0.147)) + spread / 2;
  T x = sqrt(sqrt(middle * middle - spread / kShape) - middle);
#pragma nounroll
  for (int step = kIsFloat<T> ? 2 : 3; step > 0; --step) {
    const T scaled = erfcx(x);
    x = fma(log(scaled) - fma(x, x, logarithm), kHalfRootPi<T> * scaled, x);
  }
  return x;
}

template <class T>
__device__ T erfinv(T y) {
  return fabs(y) <= T(0.5) ? inverseNearZero(y) : copysign(inverseInTail(1 - fabs(y)), y);
}

template <class T>
__device__ T erfcinv(T y) {
  if (y >= T(0.5) && y <= T(1.5)) return inverseNearZero(1 - y);
  return copysign(inverseInTail(y < 1 ? y : 2 - y), 1 - y);
}

template <class T>
__device__ T normcdfinv(T p) {
  const T x = erfcinv(2 * p);
  return isFinite(x) ? fma(x, -2 * kRootHalf<T>, x * (-2 * kRootHalfLow<T>)) + 0 : -x;
}

}  // namespace
}  // namespace chip::math

EXPORT_UNARY(erfcx)
EXPORT_UNARY(erfinv)
EXPORT_UNARY(erfcinv)
EXPORT_UNARY(normcdf)
EXPORT_UNARY(normcdfinv)
