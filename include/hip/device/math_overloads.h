// The C++ math overloads that <cmath> does not already offer to device code, and min and max.
#pragma once

#include <hip/device/c_math.h>
#include <math.h>

namespace std {
__CHIP_INLINE float frexp(float x, int* exponent) { return ::frexpf(x, exponent); }
__CHIP_INLINE float modf(float x, float* whole) { return ::modff(x, whole); }
}  // namespace std
using std::frexp;
using std::modf;

__CHIP_INLINE float rsqrt(float x) { return rsqrtf(x); }
__CHIP_INLINE float exp10(float x) { return exp10f(x); }
__CHIP_INLINE float sinpi(float x) { return sinpif(x); }
__CHIP_INLINE float cospi(float x) { return cospif(x); }
__CHIP_INLINE void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__CHIP_INLINE float fdividef(float x, float y) { return x / y; }
__CHIP_INLINE float __saturatef(float x) { return fminf(fmaxf(x, 0.0f), 1.0f); }
__CHIP_INLINE void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}

#define __CHIP_MIN_MAX(Result, A, B)                                                           \
  __CHIP_INLINE Result min(A a, B b) { return Result(a) < Result(b) ? Result(a) : Result(b); } \
  __CHIP_INLINE Result max(A a, B b) { return Result(a) > Result(b) ? Result(a) : Result(b); }
#define __CHIP_INTEGER_MIN_MAX(Signed, Unsigned) \
  __CHIP_MIN_MAX(Signed, Signed, Signed)         \
  __CHIP_MIN_MAX(Unsigned, Unsigned, Unsigned)   \
  __CHIP_MIN_MAX(Unsigned, Signed, Unsigned)     \
  __CHIP_MIN_MAX(Unsigned, Unsigned, Signed)
typedef long long __chip_llong;
typedef unsigned long __chip_ulong;
typedef unsigned long long __chip_ullong;
__CHIP_INTEGER_MIN_MAX(int, unsigned)
__CHIP_INTEGER_MIN_MAX(long, __chip_ulong)
__CHIP_INTEGER_MIN_MAX(__chip_llong, __chip_ullong)
#undef __CHIP_INTEGER_MIN_MAX
#undef __CHIP_MIN_MAX

__CHIP_INLINE float min(float a, float b) { return fminf(a, b); }
__CHIP_INLINE float max(float a, float b) { return fmaxf(a, b); }
__CHIP_INLINE double min(double a, double b) { return fmin(a, b); }
__CHIP_INLINE double max(double a, double b) { return fmax(a, b); }
__CHIP_INLINE double min(float a, double b) { return fmin(double(a), b); }
__CHIP_INLINE double max(float a, double b) { return fmax(double(a), b); }
__CHIP_INLINE double min(double a, float b) { return fmin(a, double(b)); }
__CHIP_INLINE double max(double a, float b) { return fmax(a, double(b)); }

// HIP gives host code these two as well.
__host__ inline int min(int a, int b) { return a < b ? a : b; }
__host__ inline int max(int a, int b) { return a > b ? a : b; }
