// AMD's matrix built-ins, D = A B + C across a wave: wmma for waves of 32, and mfma for those
// of 64.
#pragma once

#include <hip/device/amd/dot_products.h>
#include <hip/device/warp.h>

// Each kind of element says how to add the products of one word of A and one of B to a sum.
struct __chip_floats {
  __CHIP_INLINE float operator()(unsigned a, unsigned b, float sum) const {
    return fmaf(__builtin_bit_cast(float, a), __builtin_bit_cast(float, b), sum);
  }
};
// Floats that are cut to ten bits of mantissa.
struct __chip_short_floats {
  __CHIP_INLINE float operator()(unsigned a, unsigned b, float sum) const {
    return __chip_floats()(a & ~0x1fffu, b & ~0x1fffu, sum);
  }
};
struct __chip_bfloats {
  __CHIP_INLINE float operator()(unsigned a, unsigned b, float sum) const {
    return __chip_floats()(a & ~0xffffu, b & ~0xffffu, __chip_floats()(a << 16, b << 16, sum));
  }
};
struct __chip_halves {
  __CHIP_INLINE float operator()(unsigned a, unsigned b, float sum) const {
    typedef __chip_packed<_Float16, 2> Pair;
    return __builtin_amdgcn_fdot2(__builtin_bit_cast(Pair, a), __builtin_bit_cast(Pair, b), sum,
                                  false);
  }
};
struct __chip_bytes {
  bool isSignedA, isSignedB;
  __CHIP_INLINE int operator()(unsigned a, unsigned b, int sum) const {
    return __chip_dot_bytes(isSignedA, a, isSignedB, b, sum);
  }
};

#if __CHIP_WARP_SIZE == 32

// Lanes i and i + 16 hold row i of A and column i of B. Element e of a lane's sums is in that
// column, in row 2e for the low lanes and 2e + 1 for the high.
template <class Elements, class Operand, class Sums>
__CHIP_INLINE Sums __chip_wmma(Elements add, Operand a, Operand b, Sums sums) {
  const __chip_words<Operand> row(a), column(b);
  const unsigned isHigh = __lane_id() / 16;
#pragma unroll
  for (unsigned k = 0; k < row.count; ++k) {
    const __chip_offer rows(row.words[k]);
#pragma unroll
    for (unsigned e = 0; e < 8; ++e)
      sums[e] = add(rows.of(2 * e + 17 * isHigh), column.words[k], sums[e]);
  }
  return sums;
}

#define __CHIP_WMMA(name, T, Elements)                                                   \
  template <int = 0>                                                                     \
  __CHIP_INLINE __chip_packed<float, 8> __builtin_amdgcn_wmma_f32_16x16x16_##name##_w32( \
      __chip_packed<T, 16> a, __chip_packed<T, 16> b, __chip_packed<float, 8> c) {       \
    return __chip_wmma(Elements(), a, b, c);                                             \
  }
__CHIP_WMMA(f16, _Float16, __chip_halves)
__CHIP_WMMA(bf16, short, __chip_bfloats)
#undef __CHIP_WMMA

// The sums are in the even elements, or the odd.
template <int = 0>
__CHIP_INLINE __chip_packed<_Float16, 16> __builtin_amdgcn_wmma_f16_16x16x16_f16_w32(
    __chip_packed<_Float16, 16> a, __chip_packed<_Float16, 16> b, __chip_packed<_Float16, 16> c,
    bool isOdd) {
  const __chip_packed<float, 8> sums = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(
      a, b, __builtin_convertvector(isOdd ? c.odd : c.even, __chip_packed<float, 8>));
#pragma unroll
  for (unsigned e = 0; e < 8; ++e) c[2 * e + isOdd] = _Float16(sums[e]);
  return c;
}

template <int = 0>
__CHIP_INLINE __chip_packed<int, 8> __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(
    bool isSignedA, __chip_packed<int, 4> a, bool isSignedB, __chip_packed<int, 4> b,
    __chip_packed<int, 8> c, bool saturate) {
  const __chip_packed<int, 8> zeros = 0;
  const __chip_packed<int, 8> sums =
      __chip_wmma(__chip_bytes{isSignedA, isSignedB}, a, b, saturate ? zeros : c);
  return saturate ? __builtin_elementwise_add_sat(c, sums) : sums;
}

#else

// The lanes form groups of Size. Lane i of each holds a part of row i of A and of column i of B.
// A lane's sums are in that column, in runs of four rows that the groups take in turn.
template <unsigned Size, class Elements, class Operand, class Sums>
__CHIP_INLINE Sums __chip_mfma(Elements add, Operand a, Operand b, Sums sums) {
  constexpr unsigned groups = 64 / Size;
  const __chip_words<Operand> row(a), column(b);
  const unsigned own = __lane_id() % Size, firstRow = __lane_id() / Size * 4;
#pragma unroll
  for (unsigned k = 0; k < row.count; ++k) {
    const __chip_offer columns(column.words[k]);
    unsigned parts[groups];
#pragma unroll
    for (unsigned g = 0; g < groups; ++g) parts[g] = columns.of(g * Size + own);
    const __chip_offer rows(row.words[k]);
#pragma unroll
    for (unsigned e = 0; e < Size / groups; ++e) {
#pragma unroll
      for (unsigned g = 0; g < groups; ++g)
        sums[e] = add(rows.of(g * Size + e / 4 * 4 * groups + firstRow + e % 4), parts[g], sums[e]);
    }
  }
  return sums;
}

// The last three operands broadcast between blocks and groups of lanes, which is not supported.
#define __CHIP_NO_BROADCAST                        \
  __attribute__((diagnose_if(cbsz || abid || blgp, \
                             "only zeros are supported for cbsz, abid and blgp", "error")))

#define __CHIP_MFMA(name, size, Sum, Operand, ...)                                                \
  template <int = 0>                                                                              \
  __CHIP_INLINE __chip_packed<Sum, size * size / 64> __builtin_amdgcn_mfma_##name(                \
      Operand a, Operand b, __chip_packed<Sum, size * size / 64> c, int cbsz, int abid, int blgp) \
      __CHIP_NO_BROADCAST {                                                                       \
    if (cbsz || abid || blgp) __builtin_trap();                                                   \
    return __chip_mfma<size>(__VA_ARGS__, a, b, c);                                               \
  }
typedef __chip_packed<float, 2> __chip_float_x2;
typedef __chip_packed<_Float16, 4> __chip_half_x4;
typedef __chip_packed<short, 2> __chip_short_x2;
typedef __chip_packed<short, 4> __chip_short_x4;
__CHIP_MFMA(f32_16x16x4f32, 16, float, float, __chip_floats())
__CHIP_MFMA(f32_32x32x2f32, 32, float, float, __chip_floats())
__CHIP_MFMA(f32_16x16x8_xf32, 16, float, __chip_float_x2, __chip_short_floats())
__CHIP_MFMA(f32_32x32x4_xf32, 32, float, __chip_float_x2, __chip_short_floats())
__CHIP_MFMA(f32_16x16x16f16, 16, float, __chip_half_x4, __chip_halves())
__CHIP_MFMA(f32_32x32x8f16, 32, float, __chip_half_x4, __chip_halves())
__CHIP_MFMA(f32_16x16x8bf16, 16, float, __chip_short_x2, __chip_bfloats())
__CHIP_MFMA(f32_32x32x4bf16, 32, float, __chip_short_x2, __chip_bfloats())
__CHIP_MFMA(f32_16x16x16bf16_1k, 16, float, __chip_short_x4, __chip_bfloats())
__CHIP_MFMA(f32_32x32x8bf16_1k, 32, float, __chip_short_x4, __chip_bfloats())
__CHIP_MFMA(i32_16x16x16i8, 16, int, int, __chip_bytes{true, true})
__CHIP_MFMA(i32_32x32x8i8, 32, int, int, __chip_bytes{true, true})
__CHIP_MFMA(i32_16x16x32_i8, 16, int, long, __chip_bytes{true, true})
__CHIP_MFMA(i32_32x32x16_i8, 32, int, long, __chip_bytes{true, true})
#undef __CHIP_MFMA

// Here the groups take single rows in turn.
template <int = 0>
__CHIP_INLINE __chip_packed<double, 4> __builtin_amdgcn_mfma_f64_16x16x4f64(
    double a, double b, __chip_packed<double, 4> c, int cbsz, int abid,
    int blgp) __CHIP_NO_BROADCAST {
  if (cbsz || abid || blgp) __builtin_trap();
  const unsigned lane = __lane_id();
  for (unsigned first = 0; first < 64; first += 16) {
    const double part = __shfl(b, first + lane % 16);
#pragma unroll
    for (unsigned e = 0; e < 4; ++e) c[e] = fma(__shfl(a, first + 4 * e + lane / 16), part, c[e]);
  }
  return c;
}
#undef __CHIP_NO_BROADCAST

#endif
