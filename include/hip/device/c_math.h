// The math functions with C linkage. The device library defines them.
#pragma once

#include <hip/device/base.h>

// These three lists name the functions that are one OpenCL built-in of the same name.
// clang-format off
#define __CHIP_UNARY_MATH(X) \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(cospi) \
  X(erf) X(erfc) X(exp) X(exp10) X(exp2) X(expm1) X(fabs) X(floor) X(lgamma) X(log) X(log10) \
  X(log1p) X(log2) X(logb) X(rint) X(round) X(rsqrt) X(sin) X(sinh) X(sinpi) X(sqrt) X(tan) \
  X(tanh) X(tgamma) X(trunc)
#define __CHIP_BINARY_MATH(X) \
  X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)
#define __CHIP_TERNARY_MATH(X) X(fma)
// clang-format on

// Declares name(double) and namef(float) from one signature in T.
#define __CHIP_DECLARE_MATH(T, f)                     \
  __CHIP_PURE T nearbyint##f(T x);                    \
  __CHIP_PURE long lrint##f(T x);                     \
  __CHIP_PURE long long llrint##f(T x);               \
  __CHIP_PURE long lround##f(T x);                    \
  __CHIP_PURE long long llround##f(T x);              \
  __CHIP_PURE int ilogb##f(T x);                      \
  __CHIP_PURE T ldexp##f(T x, int exponent);          \
  __CHIP_PURE T scalbn##f(T x, int exponent);         \
  __CHIP_PURE T powi##f(T x, int exponent);           \
  __device__ T frexp##f(T x, int* exponent);          \
  __device__ T modf##f(T x, T* whole);                \
  __device__ void sincos##f(T x, T* sine, T* cosine); \
  __device__ void sincospi##f(T x, T* sine, T* cosine);

#define __CHIP_DECLARE_UNARY(name) \
  __CHIP_PURE double name(double); \
  __CHIP_PURE float name##f(float);
#define __CHIP_DECLARE_BINARY(name)        \
  __CHIP_PURE double name(double, double); \
  __CHIP_PURE float name##f(float, float);
#define __CHIP_DECLARE_TERNARY(name)               \
  __CHIP_PURE double name(double, double, double); \
  __CHIP_PURE float name##f(float, float, float);

extern "C" {
__CHIP_UNARY_MATH(__CHIP_DECLARE_UNARY)
__CHIP_BINARY_MATH(__CHIP_DECLARE_BINARY)
__CHIP_TERNARY_MATH(__CHIP_DECLARE_TERNARY)
__CHIP_DECLARE_MATH(double, )
__CHIP_DECLARE_MATH(float, f)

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

#undef __CHIP_DECLARE_MATH
#undef __CHIP_DECLARE_UNARY
#undef __CHIP_DECLARE_BINARY
#undef __CHIP_DECLARE_TERNARY
