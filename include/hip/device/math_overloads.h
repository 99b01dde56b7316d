// The float overloads of the math functions that <cmath> lacks, and min and max.
#pragma once

#include <hip/device/c_math.h>
#include <math.h>

#include <type_traits>

// Templates, so that an integer argument means the double version, as it does in <cmath>, and so
// that a program's own overload takes precedence.
template <class T, class Result = float>
using __chip_if_float = typename std::enable_if<std::is_same<T, float>::value, Result>::type;

#define __CHIP_FLOAT_OVERLOAD(name)            \
  template <class T>                           \
  __CHIP_INLINE __chip_if_float<T> name(T x) { \
    return name##f(x);                         \
  }
__CHIP_SPECIAL_MATH(__CHIP_FLOAT_OVERLOAD)
__CHIP_FLOAT_OVERLOAD(rsqrt)
__CHIP_FLOAT_OVERLOAD(exp10)
__CHIP_FLOAT_OVERLOAD(sinpi)
__CHIP_FLOAT_OVERLOAD(cospi)
#undef __CHIP_FLOAT_OVERLOAD

template <class T>
__CHIP_INLINE __chip_if_float<T> jn(int order, T x) {
  return jnf(order, x);
}
template <class T>
__CHIP_INLINE __chip_if_float<T> yn(int order, T x) {
  return ynf(order, x);
}

__CHIP_INLINE void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__CHIP_INLINE void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
__CHIP_INLINE float fdividef(float x, float y) { return x / y; }
__CHIP_INLINE float __saturatef(float x) { return x > 0 ? fminf(x, 1.0f) : 0.0f; }
__CHIP_INLINE void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}

// The type of a + b, where both are numbers.
template <class A, class B>
using __chip_sum_type =
    typename std::enable_if<std::is_arithmetic<A>::value && std::is_arithmetic<B>::value,
                            decltype(A() + B())>::type;

// The template serves any other pair of numbers, and loses to std::min and to a program's own.
#define __CHIP_EXTREME(name, beats)                                                          \
  __CHIP_INLINE int name(int a, int b) { return a beats b ? a : b; }                         \
  __host__ inline int name(int a, int b) { return a beats b ? a : b; }                       \
  __CHIP_INLINE float name(float a, float b) { return f##name##f(a, b); }                    \
  __CHIP_INLINE double name(double a, double b) { return f##name(a, b); }                    \
  template <class A, class B, class Result = __chip_sum_type<A, B>>                          \
  __host__ __CHIP_INLINE Result name(A a, B b) {                                             \
    return Result(a) beats Result(b) || b != b ? Result(a) : Result(b);                      \
  }                                                                                          \
  __host__ __CHIP_INLINE unsigned u##name(unsigned a, unsigned b) { return name(a, b); }     \
  __host__ __CHIP_INLINE long long ll##name(long long a, long long b) { return name(a, b); } \
  __host__ __CHIP_INLINE unsigned long long ull##name(unsigned long long a,                  \
                                                      unsigned long long b) {                \
    return name(a, b);                                                                       \
  }
__CHIP_EXTREME(min, <)
__CHIP_EXTREME(max, >)
#undef __CHIP_EXTREME
