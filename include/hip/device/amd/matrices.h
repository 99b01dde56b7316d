// AMD's matrix built-ins, D = A B + C across a wave: wmma for waves of 32, and mfma for those
// of 64.
#pragma once

#include <hip/device/amd/tiles.h>

#if __CHIP_WARP_SIZE == 32

// For lane 4g + t, word t of four from the lane `holder`, or from the copy that is 16 lanes on.
__CHIP_INLINE unsigned __chip_wmma_word(const unsigned* words, unsigned holder) {
  const unsigned lane = __lane_id(), source = holder + lane % 2 * 16;
  const unsigned first = __chip_shuffle_v1(0, lane / 16 ? words[1] : words[0], source);
  const unsigned second = __chip_shuffle_v1(0, lane / 16 ? words[3] : words[2], source);
  return lane & 2 ? second : first;
}

// Lanes i and i + 16 hold row i of A and column i of B. Element e of a lane's sums is in that
// column, in row 2e for the low lanes and 2e + 1 for the high.
template <class Elements, class Operand, class Sums>
__CHIP_INLINE Sums __chip_wmma(Elements elements, Operand a, Operand b, Sums sums) {
  const __chip_words<Operand> row(a), column(b);
  const unsigned g = __lane_id() / 4, firstRow = g % 4 * 2 + g / 4;
  __chip_tile<Elements> top, bottom;
#pragma unroll
  for (unsigned k = 0; k < row.count; k += 4) {
    const unsigned low = __chip_wmma_word(column.words + k, g);
    const unsigned high = __chip_wmma_word(column.words + k, g + 8);
    top.add(elements, __chip_wmma_word(row.words + k, firstRow), low, high);
    bottom.add(elements, __chip_wmma_word(row.words + k, firstRow + 8), low, high);
  }
  sums.lo += top.by_columns();
  sums.hi += bottom.by_columns();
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
template <unsigned Size>
__CHIP_INLINE unsigned __chip_mfma_row(unsigned group, unsigned sum) {
  return sum / 4 * (256 / Size) + group * 4 + sum % 4;
}

// Matrix units round floats, so these are multiply-adds.
struct __chip_floats {};
template <unsigned Size, class Sums>
__CHIP_INLINE Sums __chip_mfma(__chip_floats, float a, float b, Sums sums) {
  constexpr unsigned groups = 64 / Size;
  const unsigned lane = __lane_id();
  const __chip_offer columns(__builtin_bit_cast(unsigned, b));
  float parts[groups];
#pragma unroll
  for (unsigned g = 0; g < groups; ++g)
    parts[g] = __builtin_bit_cast(float, columns.of(g * Size + lane % Size));
  const __chip_offer rows(__builtin_bit_cast(unsigned, a));
#pragma unroll
  for (unsigned e = 0; e < Size / groups; ++e) {
#pragma unroll
    for (unsigned g = 0; g < groups; ++g) {
      const unsigned part = rows.of(g * Size + __chip_mfma_row<Size>(lane / Size, e));
      sums[e] = fmaf(__builtin_bit_cast(float, part), parts[g], sums[e]);
    }
  }
  return sums;
}

// Each half of the wave makes one tile.
template <unsigned Size, class Elements, class Operand>
__CHIP_INLINE __chip_packed<typename Elements::Sum, 4> __chip_mfma(
    Elements elements, Operand a, Operand b, __chip_packed<typename Elements::Sum, 4> sums) {
  const __chip_words<Operand> row(a), column(b);
  const unsigned lane = __lane_id(), holder = lane % 4 * 16 + lane / 4 % 8;
  __chip_tile<Elements> tile;
#pragma unroll
  for (unsigned k = 0; k < row.count; ++k) {
    const unsigned part = __chip_offer(row.words[k]).of(holder + lane / 32 * 8);
    const __chip_offer columns(column.words[k]);
    tile.add(elements, part, columns.of(holder), columns.of(holder + 8));
  }
  return sums + tile.by_columns();
}

// Each half of the wave makes four tiles. Their depth is two words of both groups, or one and
// zeros.
template <unsigned Size, class Elements, class Operand>
__CHIP_INLINE __chip_packed<typename Elements::Sum, 16> __chip_mfma(
    Elements elements, Operand a, Operand b, __chip_packed<typename Elements::Sum, 16> sums) {
  const __chip_words<Operand> row(a), column(b);
  const unsigned lane = __lane_id(), group = lane % 2 * 32, g = lane / 4 % 8;
  unsigned rows[2] = {}, columns[4] = {};
#pragma unroll
  for (unsigned k = 0; k < row.count; ++k) {
    const auto take = [&](unsigned& word, unsigned offered) {
      word = lane / 2 % 2 == k ? offered : word;
    };
    const __chip_offer ofRows(row.words[k]);
#pragma unroll
    for (unsigned i = 0; i < 2; ++i)
      take(rows[i], ofRows.of(group + __chip_mfma_row<Size>(lane / 32, 8 * i + g)));
    const __chip_offer ofColumns(column.words[k]);
#pragma unroll
    for (unsigned i = 0; i < 4; ++i) take(columns[i], ofColumns.of(group + 8 * i + g));
  }
  const bool isRight = lane & 16;
#pragma unroll
  for (unsigned i = 0; i < 2; ++i) {
    __chip_tile<Elements> left, right;
    left.add(elements, rows[i], columns[0], columns[1]);
    right.add(elements, rows[i], columns[2], columns[3]);
    const auto ofLeft = left.by_columns(), ofRight = right.by_columns();
    const auto swapped = __chip_shuffle({0, 32}, isRight ? ofLeft : ofRight, lane ^ 16);
#pragma unroll
    for (unsigned e = 0; e < 4; ++e) {
      sums[8 * i + e] += isRight ? swapped[e] : ofLeft[e];
      sums[8 * i + e + 4] += isRight ? ofRight[e] : swapped[e];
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
