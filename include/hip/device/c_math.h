// The math functions with C linkage. The device library defines them.
#pragma once

#include <hip/device/base.h>

// clang-format off
// Functions that are one OpenCL built-in of the same name.
#define __CHIP_UNARY_MATH(X) \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(erf) \
  X(erfc) X(exp) X(exp10) X(exp2) X(expm1) X(fabs) X(floor) X(lgamma) X(log) X(log10) X(log1p) \
  X(log2) X(logb) X(rint) X(round) X(rsqrt) X(sin) X(sinh) X(sqrt) X(tan) X(tanh) X(trunc)
#define __CHIP_BINARY_MATH(X) \
  X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(hypot) X(nextafter) X(pow) X(remainder)
// Functions that neither OpenCL nor <cmath> has.
#define __CHIP_SPECIAL_MATH(X) \
  X(cyl_bessel_i0) X(cyl_bessel_i1) X(erfcinv) X(erfcx) X(erfinv) X(j0) X(j1) X(normcdf) \
  X(normcdfinv) X(rcbrt) X(y0) X(y1)
// clang-format on

// Declares name(double) and namef(float) from one signature in T.
#define __CHIP_DECLARE_MATH(T, f)                       \
  __CHIP_PURE T fma##f(T x, T y, T z);                  \
  __CHIP_PURE T fmod##f(T x, T y);                      \
  __CHIP_PURE T sinpi##f(T x);                          \
  __CHIP_PURE T cospi##f(T x);                          \
  __CHIP_PURE T tgamma##f(T x);                         \
  __CHIP_PURE T nearbyint##f(T x);                      \
  __CHIP_PURE long lrint##f(T x);                       \
  __CHIP_PURE long long llrint##f(T x);                 \
  __CHIP_PURE long lround##f(T x);                      \
  __CHIP_PURE long long llround##f(T x);                \
  __CHIP_PURE int ilogb##f(T x);                        \
  __CHIP_PURE T ldexp##f(T x, int exponent);            \
  __CHIP_PURE T scalbn##f(T x, int exponent);           \
  __CHIP_PURE T scalbln##f(T x, long exponent);         \
  __CHIP_PURE T powi##f(T x, int exponent);             \
  __CHIP_PURE T jn##f(int order, T x);                  \
  __CHIP_PURE T yn##f(int order, T x);                  \
  __CHIP_PURE T rhypot##f(T x, T y);                    \
  __CHIP_PURE T norm3d##f(T x, T y, T z);               \
  __CHIP_PURE T rnorm3d##f(T x, T y, T z);              \
  __CHIP_PURE T norm4d##f(T x, T y, T z, T w);          \
  __CHIP_PURE T rnorm4d##f(T x, T y, T z, T w);         \
  __device__ T norm##f(int count, const T* elements);   \
  __device__ T rnorm##f(int count, const T* elements);  \
  __device__ T nan##f(const char* payload);             \
  __device__ T frexp##f(T x, int* exponent);            \
  __device__ T modf##f(T x, T* whole);                  \
  __device__ T remquo##f(T x, T y, int* quotient);      \
  __device__ void sincos##f(T x, T* sine, T* cosine);   \
  __device__ void sincospi##f(T x, T* sine, T* cosine); \
  __CHIP_PURE int __finite##f(T x);                     \
  __CHIP_PURE int __isinf##f(T x);                      \
  __CHIP_PURE int __isnan##f(T x);                      \
  __CHIP_PURE int __signbit##f(T x);

#define __CHIP_DECLARE_UNARY(name) \
  __CHIP_PURE double name(double); \
  __CHIP_PURE float name##f(float);
#define __CHIP_DECLARE_LONG_UNARY(name) __CHIP_PURE long double name##l(long double);
#define __CHIP_DECLARE_BINARY(name)        \
  __CHIP_PURE double name(double, double); \
  __CHIP_PURE float name##f(float, float); \
  __CHIP_PURE long double name##l(long double, long double);

extern "C" {
__CHIP_UNARY_MATH(__CHIP_DECLARE_UNARY)
__CHIP_SPECIAL_MATH(__CHIP_DECLARE_UNARY)
__CHIP_BINARY_MATH(__CHIP_DECLARE_BINARY)
__CHIP_DECLARE_MATH(double, )
__CHIP_DECLARE_MATH(float, f)

// The passes call the double versions of these, and of the others that end in l.
__CHIP_UNARY_MATH(__CHIP_DECLARE_LONG_UNARY)
__CHIP_PURE long double fmal(long double x, long double y, long double z);
__CHIP_PURE long double fmodl(long double x, long double y);
__CHIP_PURE long double tgammal(long double x);
__CHIP_PURE long double nearbyintl(long double x);
__CHIP_PURE long lrintl(long double x);
__CHIP_PURE long long llrintl(long double x);
__CHIP_PURE long lroundl(long double x);
__CHIP_PURE long long llroundl(long double x);
__CHIP_PURE int ilogbl(long double x);
__CHIP_PURE long double ldexpl(long double x, int exponent);
__CHIP_PURE long double scalbnl(long double x, int exponent);
__CHIP_PURE long double scalblnl(long double x, long exponent);
__device__ long double frexpl(long double x, int* exponent);
__device__ long double remquol(long double x, long double y, int* quotient);

// Fast and less exact.
__CHIP_PURE float __sinf(float x);
__CHIP_PURE float __cosf(float x);
__CHIP_PURE float __tanf(float x);
__CHIP_PURE float __expf(float x);
__CHIP_PURE float __exp2f(float x);
__CHIP_PURE float __exp10f(float x);
__CHIP_PURE float __logf(float x);
__CHIP_PURE float __log2f(float x);
__CHIP_PURE float __log10f(float x);
__CHIP_PURE float __powf(float x, float y);
__CHIP_PURE float __fdividef(float x, float y);
}

// The overloads that <cmath> and <cstdlib> offer only to the host. Those headers bring these into
// namespace std.
__CHIP_INLINE long abs(long x) { return __builtin_labs(x); }
__CHIP_INLINE long long abs(long long x) { return __builtin_llabs(x); }
__CHIP_INLINE float frexp(float x, int* exponent) { return frexpf(x, exponent); }
__CHIP_INLINE float modf(float x, float* whole) { return modff(x, whole); }
__CHIP_INLINE float remquo(float x, float y, int* quotient) { return remquof(x, y, quotient); }
__CHIP_INLINE long double frexp(long double x, int* exponent) { return frexpl(x, exponent); }
__CHIP_INLINE long double modf(long double x, long double* whole) {
  double narrow;
  const double fraction = modf(double(x), &narrow);
  *whole = narrow;
  return fraction;
}
__CHIP_INLINE long double modfl(long double x, long double* whole) { return modf(x, whole); }
__CHIP_INLINE float hypot(float x, float y, float z) { return norm3df(x, y, z); }
__CHIP_INLINE double hypot(double x, double y, double z) { return norm3d(x, y, z); }
// As on every GPU, and unlike the standard, this one stays in float.
__CHIP_INLINE float pow(float x, int exponent) { return powf(x, float(exponent)); }

#undef __CHIP_DECLARE_MATH
#undef __CHIP_DECLARE_UNARY
#undef __CHIP_DECLARE_LONG_UNARY
#undef __CHIP_DECLARE_BINARY
