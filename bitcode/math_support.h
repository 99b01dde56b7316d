// What the math functions are written with: one name for both precisions, and exact steps.
#pragma once

#include <hip/device/c_math.h>
#include <hip/device/saturate.h>

namespace chip::math {

#define OVERLOAD_UNARY(name)                                 \
  __CHIP_INLINE float name(float x) { return ::name##f(x); } \
  __CHIP_INLINE double name(double x) { return ::name(x); }
#define OVERLOAD_BINARY(name)                                            \
  __CHIP_INLINE float name(float x, float y) { return ::name##f(x, y); } \
  __CHIP_INLINE double name(double x, double y) { return ::name(x, y); }
__CHIP_UNARY_MATH(OVERLOAD_UNARY)
__CHIP_BINARY_MATH(OVERLOAD_BINARY)
#undef OVERLOAD_UNARY
#undef OVERLOAD_BINARY

__CHIP_INLINE float fma(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
__CHIP_INLINE double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
__CHIP_INLINE float ldexp(float x, int exponent) { return ::ldexpf(x, exponent); }
__CHIP_INLINE double ldexp(double x, int exponent) { return ::ldexp(x, exponent); }

template <class T>
struct Format;
template <>
struct Format<float> {
  using Bits = int;
  static constexpr int kDigits = 24;
  static constexpr int kBias = 127;
};
template <>
struct Format<double> {
  using Bits = long;
  static constexpr int kDigits = 53;
  static constexpr int kBias = 1023;
};

// Float functions use no doubles, as some GPUs have none.
template <class T>
constexpr bool kIsFloat = sizeof(T) == sizeof(float);
template <class T>
constexpr T kInfinity = __builtin_inff();
template <class T>
constexpr T kNan = __builtin_nanf("");
template <class T>
constexpr T kEpsilon = T(1) / T(1L << (Format<T>::kDigits - 1));

template <class T>
__CHIP_INLINE typename Format<T>::Bits bitsOf(T x) {
  return __builtin_bit_cast(typename Format<T>::Bits, x);
}

template <class T>
__CHIP_INLINE bool isFinite(T x) {
  return __builtin_isfinite(x);
}

// For an exponent within the normal range.
template <class T>
__CHIP_INLINE T powerOfTwo(int exponent) {
  using Bits = typename Format<T>::Bits;
  return __builtin_bit_cast(T, Bits(exponent + Format<T>::kBias) << (Format<T>::kDigits - 1));
}

template <class T>
struct Split {
  T fraction;
  int exponent;
};

// As frexp.
template <class T>
__CHIP_INLINE Split<T> split(T x) {
  using Bits = typename Format<T>::Bits;
  constexpr int kDigits = Format<T>::kDigits, kBias = Format<T>::kBias;
  if (x == 0 || !isFinite(x)) return {x, 0};
  const int lift = __builtin_isnormal(x) ? 0 : kDigits;
  const Bits bits = bitsOf(x * powerOfTwo<T>(lift));
  const int exponent = int(bits >> (kDigits - 1) & (2 * kBias + 1)) - (kBias - 1);
  return {__builtin_bit_cast(T, bits - (Bits(exponent) << (kDigits - 1))), exponent - lift};
}

// A value with twice the digits: a rounded result, and its error.
template <class T>
struct Pair {
  T high, low;
};

template <class T>
__CHIP_INLINE Pair<T> exactSum(T x, T y) {
  const T sum = x + y;
  return {sum, fabs(x) >= fabs(y) ? (x - sum) + y : (y - sum) + x};
}

template <class T>
__CHIP_INLINE Pair<T> exactProduct(T x, T y) {
  return {x * y, fma(x, y, -(x * y))};
}

}  // namespace chip::math

// Defines the C functions name and namef by a template of the same name in chip::math.
#define EXPORT_UNARY(name)                                                    \
  extern "C" __device__ double name(double x) { return chip::math::name(x); } \
  extern "C" __device__ float name##f(float x) { return chip::math::name(x); }
