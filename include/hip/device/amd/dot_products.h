// AMD's built-ins for dot products of packed numbers.
#pragma once

#include <hip/device/c_math.h>
#include <hip/device/integer_intrinsics.h>

template <class T, unsigned N>
using __chip_packed = T __attribute__((ext_vector_type(N)));

// `sum` plus the products of four bytes, which wraps. chip-jit lowers it for each driver. The last
// operand is a constant: bit 0 says that a's bytes are signed, and bit 1 that b's are.
extern "C" __CHIP_PURE int __chip_dot_bytes_v1(unsigned a, unsigned b, int sum, unsigned signs);

__CHIP_INLINE int __chip_dot_bytes(bool isSignedA, unsigned a, bool isSignedB, unsigned b,
                                   int sum) {
  if (isSignedA)
    return isSignedB ? __chip_dot_bytes_v1(a, b, sum, 3) : __chip_dot_bytes_v1(a, b, sum, 1);
  return isSignedB ? __chip_dot_bytes_v1(a, b, sum, 2) : __chip_dot_bytes_v1(a, b, sum, 0);
}

__CHIP_INLINE int __builtin_amdgcn_sudot4(bool isSignedA, int a, bool isSignedB, int b, int sum,
                                          bool saturate) {
  return saturate
             ? __builtin_elementwise_add_sat(sum, __chip_dot_bytes(isSignedA, a, isSignedB, b, 0))
             : __chip_dot_bytes(isSignedA, a, isSignedB, b, sum);
}
__CHIP_INLINE int __builtin_amdgcn_sdot4(int a, int b, int sum, bool saturate) {
  return __builtin_amdgcn_sudot4(true, a, true, b, sum, saturate);
}
__CHIP_INLINE unsigned __builtin_amdgcn_udot4(unsigned a, unsigned b, unsigned sum, bool saturate) {
  return saturate ? __builtin_elementwise_add_sat(sum, unsigned(__chip_dot_bytes_v1(a, b, 0, 0)))
                  : __chip_dot_bytes_v1(a, b, sum, 0);
}

__CHIP_INLINE int __builtin_amdgcn_sdot8(int a, int b, int sum, bool saturate) {
  return __chip_nibble_dot(a, b, sum, saturate);
}
__CHIP_INLINE unsigned __builtin_amdgcn_udot8(unsigned a, unsigned b, unsigned sum, bool saturate) {
  return __chip_nibble_dot(a, b, sum, saturate);
}

__CHIP_INLINE int __builtin_amdgcn_sdot2(__chip_packed<short, 2> a, __chip_packed<short, 2> b,
                                         int sum, bool saturate) {
  return __chip_dot(short2(a.x, a.y), short2(b.x, b.y), sum, saturate);
}
__CHIP_INLINE unsigned __builtin_amdgcn_udot2(__chip_packed<unsigned short, 2> a,
                                              __chip_packed<unsigned short, 2> b, unsigned sum,
                                              bool saturate) {
  return __chip_dot(ushort2(a.x, a.y), ushort2(b.x, b.y), sum, saturate);
}

__CHIP_INLINE float __builtin_amdgcn_fdot2(__chip_packed<_Float16, 2> a,
                                           __chip_packed<_Float16, 2> b, float sum, bool saturate) {
  const float total = fmaf(a.x, b.x, fmaf(a.y, b.y, sum));
  return saturate ? fminf(fmaxf(total, 0), 1) : total;
}
