// A number's bits as another type.
#pragma once

#include <hip/device/base.h>

__CHIP_INLINE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
__CHIP_INLINE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
__CHIP_INLINE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
__CHIP_INLINE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
__CHIP_INLINE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
__CHIP_INLINE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
__CHIP_INLINE int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
__CHIP_INLINE int __double2loint(double x) { return int(__double_as_longlong(x)); }
__CHIP_INLINE double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, static_cast<unsigned long>(high) << 32 | unsigned(low));
}
