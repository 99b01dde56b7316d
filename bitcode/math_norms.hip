// Lengths of vectors, and reciprocal roots.
#include "math_support.h"

namespace chip::math {
namespace {

// The elements are scaled so that no square overflows, and summed with twice the digits.
template <bool Reciprocal, class T>
__device__ T length(int count, const T* elements) {
  T largest = 0;
  for (int i = 0; i < count; ++i) largest = fmax(largest, fabs(elements[i]));
  if (largest == kInfinity<T>) return Reciprocal ? 0 : largest;
  constexpr int kReach = Format<T>::kBias - 1;
  const int exponent = __builtin_elementwise_max(
      -kReach, __builtin_elementwise_min(split(largest).exponent, kReach));
  const T scale = powerOfTwo<T>(-exponent);
  Pair<T> total{0, 0};
  for (int i = 0; i < count; ++i) {
    const Pair<T> square = exactProduct(elements[i] * scale, elements[i] * scale);
    const Pair<T> sum = exactSum(total.high, square.high);
    total = {sum.high, total.low + (sum.low + square.low)};
  }
  const T squares = total.high + total.low;
  return Reciprocal ? rsqrt(squares) * scale : sqrt(squares) * powerOfTwo<T>(exponent);
}

template <bool Reciprocal, class T, class... More>
__device__ T lengthOf(T first, More... more) {
  const T elements[] = {first, more...};
  return length<Reciprocal>(1 + sizeof...(more), elements);
}

template <class T>
__device__ T rcbrt(T x) {
  const T guess = 1 / cbrt(x);
  if (x == 0 || !isFinite(x)) return guess;
  // One step of Newton's method.
  const Pair<T> square = exactProduct(guess, guess), rest = exactProduct(guess, x);
  const T shortfall =
      fma(-square.high, rest.high, T(1)) - fma(square.high, rest.low, square.low * rest.high);
  return fma(guess, shortfall / 3, guess);
}

}  // namespace

#define NORMS(T, f)                                                                             \
  __device__ T rhypot##f(T x, T y) { return lengthOf<true>(x, y); }                             \
  __device__ T norm3d##f(T x, T y, T z) { return lengthOf<false>(x, y, z); }                    \
  __device__ T rnorm3d##f(T x, T y, T z) { return lengthOf<true>(x, y, z); }                    \
  __device__ T norm4d##f(T x, T y, T z, T w) { return lengthOf<false>(x, y, z, w); }            \
  __device__ T rnorm4d##f(T x, T y, T z, T w) { return lengthOf<true>(x, y, z, w); }            \
  __device__ T norm##f(int count, const T* elements) { return length<false>(count, elements); } \
  __device__ T rnorm##f(int count, const T* elements) { return length<true>(count, elements); }
extern "C" {
NORMS(double, )
NORMS(float, f)
}

}  // namespace chip::math

EXPORT_UNARY(rcbrt)
