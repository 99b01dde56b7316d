// AMD's built-ins for bytes, bit fields and fast math.
#pragma once

#include <hip/device/c_math.h>
#include <hip/device/integer_intrinsics.h>

// A selector picks one of the eight bytes, or from 8 on a sign, zeros or ones.
__CHIP_INLINE unsigned __builtin_amdgcn_perm(unsigned high, unsigned low, unsigned selectors) {
  if (!__builtin_constant_p(selectors) && (selectors & 0xf8f8f8f8) == 0) {
    const unsigned pairs = selectors | selectors >> 4;
    return __chip_permute_bytes_v1(low, high, (pairs & 0xff) | (pairs >> 8 & 0xff00));
  }
  unsigned result = 0;
#pragma unroll
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const unsigned selector = selectors >> shift & 0xff;
    const unsigned picked = (selector & 4 ? high : low) >> 8 * (selector & 3);
    const unsigned sign = (selector & 2 ? high : low) >> (selector & 1 ? 31 : 15) & 1;
    const unsigned byte = selector < 8 ? picked : 0 - (selector < 12 ? sign : selector > 12);
    result |= (byte & 0xff) << shift;
  }
  return result;
}

__CHIP_INLINE unsigned __builtin_amdgcn_alignbit(unsigned high, unsigned low, unsigned bits) {
  return __funnelshift_r(low, high, bits);
}
__CHIP_INLINE unsigned __builtin_amdgcn_alignbyte(unsigned high, unsigned low, unsigned bytes) {
  return __funnelshift_r(low, high, 8 * bytes);
}

__CHIP_INLINE unsigned __builtin_amdgcn_ubfe(unsigned word, unsigned offset, unsigned width) {
  return word >> offset % 32 & ((1u << width % 32) - 1);
}
__CHIP_INLINE unsigned __builtin_amdgcn_sbfe(unsigned word, unsigned offset, unsigned width) {
  const unsigned unused = (0 - width) % 32;
  return unused == 0 ? 0 : int(unsigned(int(word) >> offset % 32) << unused) >> unused;
}

__CHIP_INLINE unsigned __builtin_amdgcn_sad_u8(unsigned a, unsigned b, unsigned sum) {
  for (unsigned shift = 0; shift < 32; shift += 8)
    sum = __usad(a >> shift & 0xff, b >> shift & 0xff, sum);
  return sum;
}
__CHIP_INLINE unsigned __builtin_amdgcn_sad_u16(unsigned a, unsigned b, unsigned sum) {
  return __usad(a >> 16, b >> 16, __usad(a & 0xffff, b & 0xffff, sum));
}

// The first three are good to one unit in the last place. Angles are in turns, and the logarithm's
// base is two.
__CHIP_INLINE float __builtin_amdgcn_rcpf(float x) { return 1 / x; }
__CHIP_INLINE float __builtin_amdgcn_rsqf(float x) { return rsqrtf(x); }
__CHIP_INLINE float __builtin_amdgcn_sqrtf(float x) { return sqrtf(x); }
__CHIP_INLINE float __builtin_amdgcn_sinf(float x) { return __sinf(6.2831853f * (x - rintf(x))); }
__CHIP_INLINE float __builtin_amdgcn_cosf(float x) { return __cosf(6.2831853f * (x - rintf(x))); }
__CHIP_INLINE float __builtin_amdgcn_logf(float x) { return __log2f(x); }
__CHIP_INLINE float __builtin_amdgcn_exp2f(float x) { return __exp2f(x); }
__CHIP_INLINE double __builtin_amdgcn_rcp(double x) { return 1 / x; }
__CHIP_INLINE double __builtin_amdgcn_rsq(double x) { return rsqrt(x); }
__CHIP_INLINE double __builtin_amdgcn_sqrt(double x) { return sqrt(x); }

// With a NaN, it is the least of the others.
__CHIP_INLINE float __builtin_amdgcn_fmed3f(float a, float b, float c) {
  const float least = fminf(a, b);
  return a != a || b != b || c != c ? fminf(least, c) : fmaxf(least, fminf(fmaxf(a, b), c));
}

#define __CHIP_FLOAT_PARTS(T, f, belowOne)                                                       \
  __CHIP_INLINE T __builtin_amdgcn_ldexp##f(T x, int exponent) { return ldexp##f(x, exponent); } \
  __CHIP_INLINE T __builtin_amdgcn_fract##f(T x) {                                               \
    const T fraction = x - floor##f(x);                                                          \
    return fraction >= 1 ? belowOne : fraction;                                                  \
  }                                                                                              \
  __CHIP_INLINE T __builtin_amdgcn_frexp_mant##f(T x) {                                          \
    int exponent;                                                                                \
    return frexp##f(x, &exponent);                                                               \
  }                                                                                              \
  __CHIP_INLINE int __builtin_amdgcn_frexp_exp##f(T x) {                                         \
    int exponent;                                                                                \
    frexp##f(x, &exponent);                                                                      \
    return __finite##f(x) ? exponent : 0;                                                        \
  }
__CHIP_FLOAT_PARTS(float, f, 1 - __FLT_EPSILON__ / 2)
__CHIP_FLOAT_PARTS(double, , 1 - __DBL_EPSILON__ / 2)
#undef __CHIP_FLOAT_PARTS
