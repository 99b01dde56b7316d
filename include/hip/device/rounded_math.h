// Arithmetic and conversions that round as their suffix says: to nearest (_rn), toward zero (_rz),
// up (_ru) or down (_rd). None is ever fused. The device library defines them.
#pragma once

#include <hip/device/base.h>

// Conversions to an integer saturate, and turn NaN into zero.
#define __CHIP_DECLARE_CONVERSIONS(T, mode)               \
  __CHIP_PURE int __##T##2int_##mode(T x);                \
  __CHIP_PURE unsigned __##T##2uint_##mode(T x);          \
  __CHIP_PURE long long __##T##2ll_##mode(T x);           \
  __CHIP_PURE unsigned long long __##T##2ull_##mode(T x); \
  __CHIP_PURE T __int2##T##_##mode(int x);                \
  __CHIP_PURE T __uint2##T##_##mode(unsigned x);          \
  __CHIP_PURE T __ll2##T##_##mode(long long x);           \
  __CHIP_PURE T __ull2##T##_##mode(unsigned long long x);

#define __CHIP_DECLARE_ARITHMETIC(T, letter, mode) \
  __CHIP_PURE T __##letter##add_##mode(T x, T y);  \
  __CHIP_PURE T __##letter##sub_##mode(T x, T y);  \
  __CHIP_PURE T __##letter##mul_##mode(T x, T y);  \
  __CHIP_PURE T __##letter##div_##mode(T x, T y);  \
  __CHIP_PURE T __##letter##rcp_##mode(T x);       \
  __CHIP_PURE T __##letter##sqrt_##mode(T x);

#define __CHIP_DECLARE_ROUNDED(mode)                             \
  __CHIP_DECLARE_CONVERSIONS(float, mode)                        \
  __CHIP_DECLARE_CONVERSIONS(double, mode)                       \
  __CHIP_DECLARE_ARITHMETIC(float, f, mode)                      \
  __CHIP_DECLARE_ARITHMETIC(double, d, mode)                     \
  __CHIP_PURE float __fmaf_##mode(float x, float y, float z);    \
  __CHIP_PURE double __fma_##mode(double x, double y, double z); \
  __CHIP_PURE float __double2float_##mode(double x);

extern "C" {
__CHIP_DECLARE_ROUNDED(rn)
__CHIP_DECLARE_ROUNDED(rz)
__CHIP_DECLARE_ROUNDED(ru)
__CHIP_DECLARE_ROUNDED(rd)
__CHIP_PURE float __frsqrt_rn(float x);
}

#undef __CHIP_DECLARE_ROUNDED
#undef __CHIP_DECLARE_ARITHMETIC
#undef __CHIP_DECLARE_CONVERSIONS
