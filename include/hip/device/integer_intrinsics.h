// Integer intrinsics, each defined for every input.
#pragma once

#include <hip/device/base.h>
#include <hip/hip_vector_types.h>

__CHIP_INLINE unsigned __popc(unsigned x) { return __builtin_popcount(x); }
__CHIP_INLINE unsigned __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__CHIP_INLINE int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
__CHIP_INLINE int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
__CHIP_INLINE unsigned __ffs(int x) { return __builtin_ffs(x); }
__CHIP_INLINE unsigned __ffsll(long long x) { return __builtin_ffsll(x); }
__CHIP_INLINE unsigned __lastbit_u32_u64(unsigned long long x) { return __ffsll(x) - 1; }
__CHIP_INLINE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__CHIP_INLINE unsigned long long __brevll(unsigned long long x) {
  return __builtin_bitreverse64(x);
}

// The place of the offset'th set bit, counting up or down from `base`; -1 if there is none.
__CHIP_INLINE int __fns64(unsigned long long mask, unsigned base, int offset) {
  if (offset == 0) return base < 64 && (mask >> base & 1) ? int(base) : -1;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned bit = base; bit < 64; bit += step)
    if ((mask >> bit & 1) && (offset -= step) == 0) return int(bit);
  return -1;
}
__CHIP_INLINE int __fns32(unsigned mask, unsigned base, int offset) {
  return __fns64(mask, base, offset);
}
__CHIP_INLINE int __fns(unsigned mask, unsigned base, int offset) {
  return __fns64(mask, base, offset);
}

// The offset and the width are taken modulo the type's width. A field to extract must lie within
// the word.
#define __CHIP_BIT_FIELDS(T, bits)                                                               \
  __CHIP_INLINE T __bitextract_u##bits(T word, unsigned offset, unsigned width) {                \
    return width % bits == 0 ? 0 : word << (0 - offset - width) % bits >> (bits - width % bits); \
  }                                                                                              \
  __CHIP_INLINE T __bitinsert_u##bits(T word, T field, unsigned offset, unsigned width) {        \
    const T mask = ((T(1) << width % bits) - 1) << offset % bits;                                \
    return (word & ~mask) | (field << offset % bits & mask);                                     \
  }
typedef __UINT64_TYPE__ __chip_uint64;
__CHIP_BIT_FIELDS(unsigned, 32)
__CHIP_BIT_FIELDS(__chip_uint64, 64)
#undef __CHIP_BIT_FIELDS

// The plain forms wrap the shift at 32, and those that end in c clamp it.
__CHIP_INLINE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return shift % 32 == 0 ? high : high << shift % 32 | low >> (32 - shift % 32);
}
__CHIP_INLINE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return shift % 32 == 0 ? low : low >> shift % 32 | high << (32 - shift % 32);
}
__CHIP_INLINE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
__CHIP_INLINE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}

// chip-jit lowers it for each driver. Bit 3 of each selector must be clear.
extern "C" __CHIP_PURE unsigned __chip_permute_bytes_v1(unsigned low, unsigned high,
                                                        unsigned selectors);

__CHIP_INLINE unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  if (!__builtin_constant_p(selectors))
    return __chip_permute_bytes_v1(low, high, selectors & 0x77777777);
  unsigned result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const unsigned byte = selectors >> 4 * i;
    result |= ((byte & 4 ? high : low) >> 8 * (byte & 3) & 0xff) << 8 * i;
  }
  return result;
}

// Averages that cannot overflow, rounded down, or up with an r.
__CHIP_INLINE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__CHIP_INLINE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__CHIP_INLINE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__CHIP_INLINE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

__CHIP_INLINE unsigned __sad(int x, int y, unsigned sum) {
  return sum + (x > y ? unsigned(x) - unsigned(y) : unsigned(y) - unsigned(x));
}
__CHIP_INLINE unsigned __usad(unsigned x, unsigned y, unsigned sum) {
  return sum + (x > y ? x - y : y - x);
}

__CHIP_INLINE int __mul24(int x, int y) {
  return int(unsigned(int(unsigned(x) << 8) >> 8) * unsigned(int(unsigned(y) << 8) >> 8));
}
__CHIP_INLINE unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
__CHIP_INLINE int __mulhi(int x, int y) { return int(long(x) * y >> 32); }
__CHIP_INLINE unsigned __umulhi(unsigned x, unsigned y) {
  return unsigned(__chip_uint64(x) * y >> 32);
}
extern "C" __CHIP_PURE long long __mul64hi(long long x, long long y);
extern "C" __CHIP_PURE unsigned long long __umul64hi(unsigned long long x, unsigned long long y);

// A dot product added to `sum`, which wraps or saturates.
template <class Sum, class T, unsigned N>
__CHIP_INLINE Sum __chip_dot(HIP_vector_type<T, N> a, HIP_vector_type<T, N> b, Sum sum,
                             bool saturate) {
  long total = sum;
  for (unsigned i = 0; i < N; ++i) total += long(a[i]) * b[i];
  const long least = Sum(-1) < 0 ? -(1L << 31) : 0, most = least + (1L << 32) - 1;
  return Sum(!saturate ? total : total < least ? least : total > most ? most : total);
}

// An integer holds eight elements of four bits.
template <class Sum>
__CHIP_INLINE Sum __chip_nibble_dot(Sum a, Sum b, Sum sum, bool saturate) {
  Sum total = 0;
  for (unsigned shift = 0; shift < 32; shift += 4)
    total += (Sum(unsigned(a) << shift) >> 28) * (Sum(unsigned(b) << shift) >> 28);
  return saturate ? __builtin_elementwise_add_sat(sum, total)
                  : Sum(unsigned(sum) + unsigned(total));
}

#define __CHIP_MIXED_DOT(Sum, Vector, dot)                                      \
  template <int = 0>                                                            \
  __CHIP_INLINE Sum amd_mixed_dot(Vector a, Vector b, Sum sum, bool saturate) { \
    return dot(a, b, sum, saturate);                                            \
  }
__CHIP_MIXED_DOT(int, short2, __chip_dot)
__CHIP_MIXED_DOT(int, char4, __chip_dot)
__CHIP_MIXED_DOT(int, int, __chip_nibble_dot)
__CHIP_MIXED_DOT(unsigned, ushort2, __chip_dot)
__CHIP_MIXED_DOT(unsigned, uchar4, __chip_dot)
__CHIP_MIXED_DOT(unsigned, unsigned, __chip_nibble_dot)
#undef __CHIP_MIXED_DOT
