// A product of small matrices by 32 lanes, laid out as NVIDIA's `mma` instruction needs.
#pragma once

#include <hip/device/amd/dot_products.h>
#include <hip/device/warp.h>

// Kinds 0 to 3 are bytes, with the signs of __chip_dot_bytes_v1.
enum __chip_tile_kind { __chip_tile_halves = 4, __chip_tile_bfloats, __chip_tile_short_floats };

// chip-jit lowers these. The product gives the new value of the sum that `which` names, and exists
// only where the device has a matrix unit.
extern "C" {
__CHIP_PURE int __chip_has_tile_products_v1();
__device__ unsigned __chip_tile_product_v1(unsigned kind, unsigned which, unsigned lowColumn,
                                           unsigned highColumn, unsigned row, unsigned sum0,
                                           unsigned sum1, unsigned sum2, unsigned sum3);
}

// Each kind of element says how to add the products of one word of A and one of B to a sum.
struct __chip_short_floats {
  typedef float Sum;
  __CHIP_INLINE unsigned kind() const { return __chip_tile_short_floats; }
  // They are cut to ten bits of mantissa.
  __CHIP_INLINE float operator()(unsigned a, unsigned b, float sum) const {
    return fmaf(__builtin_bit_cast(float, a & ~0x1fffu), __builtin_bit_cast(float, b & ~0x1fffu),
                sum);
  }
};
struct __chip_bfloats {
  typedef float Sum;
  __CHIP_INLINE unsigned kind() const { return __chip_tile_bfloats; }
  __CHIP_INLINE float operator()(unsigned a, unsigned b, float sum) const {
    sum = fmaf(__builtin_bit_cast(float, a << 16), __builtin_bit_cast(float, b << 16), sum);
    return fmaf(__builtin_bit_cast(float, a & ~0xffffu), __builtin_bit_cast(float, b & ~0xffffu),
                sum);
  }
};
struct __chip_halves {
  typedef float Sum;
  __CHIP_INLINE unsigned kind() const { return __chip_tile_halves; }
  __CHIP_INLINE float operator()(unsigned a, unsigned b, float sum) const {
    typedef __chip_packed<_Float16, 2> Pair;
    return __builtin_amdgcn_fdot2(__builtin_bit_cast(Pair, a), __builtin_bit_cast(Pair, b), sum,
                                  false);
  }
};
struct __chip_bytes {
  typedef int Sum;
  bool isSignedA, isSignedB;
  __CHIP_INLINE unsigned kind() const { return isSignedA + 2 * isSignedB; }
  __CHIP_INLINE int operator()(unsigned a, unsigned b, int sum) const {
    return __chip_dot_bytes(isSignedA, a, isSignedB, b, sum);
  }
};

// __chip_tile's `add`, on a device without a matrix unit.
template <class Elements, class Word, class Sum>
__CHIP_INLINE void __chip_add_tile_by_shuffles(Elements elements, Word row, Word lowColumn,
                                               Word highColumn, Sum* sums) {
  const unsigned lane = __chip_lane_id_v1();
#pragma unroll
  for (unsigned t = 0; t < 4; ++t) {
    const Word low = __chip_shuffle({0, 32}, lowColumn, lane / 4 * 4 + t);
    const Word high = __chip_shuffle({0, 32}, highColumn, lane / 4 * 4 + t);
#pragma unroll
    for (unsigned i = 0; i < 2; ++i) {
      const Word part = __chip_shuffle({0, 32}, row, lane % 4 * 8 + 4 * i + t);
      sums[i] = elements(part, low, sums[i]);
      sums[i + 2] = elements(part, high, sums[i + 2]);
    }
  }
}

// The products of 8 rows of A and 16 columns of B. Lane 4g + t holds those of rows 2t and 2t + 1,
// for column g and then for column g + 8.
template <class Elements>
class __chip_tile {
 public:
  typedef typename Elements::Sum Sum;

  // Lane 4g + t gives the t'th of four words from each of row g, column g and column g + 8.
  __CHIP_INLINE void add(Elements elements, unsigned row, unsigned lowColumn, unsigned highColumn) {
    if (__chip_has_tile_products_v1()) {
      const __chip_words<Sum[4]> before(sums_);
#pragma unroll
      for (unsigned i = 0; i < 4; ++i) {
        sums_[i] = __builtin_bit_cast(
            Sum,
            __chip_tile_product_v1(elements.kind(), i, lowColumn, highColumn, row, before.words[0],
                                   before.words[1], before.words[2], before.words[3]));
      }
      return;
    }
    __chip_add_tile_by_shuffles(elements, row, lowColumn, highColumn, sums_);
  }

  // Gives lane 16h + c the products for column c, in rows 4h to 4h + 3. The lanes of the high
  // columns read in another order, so that each lane is asked for only one sum at a time.
  __CHIP_INLINE __chip_packed<Sum, 4> by_columns() const {
    const unsigned lane = __chip_lane_id_v1(), isHighColumn = lane / 8 % 2;
    __chip_packed<Sum, 4> run;
#pragma unroll
    for (unsigned i = 0; i < 4; ++i) {
      run[i] = __chip_shuffle({0, 32}, lane % 2 ? sums_[i ^ 2] : sums_[i],
                              lane % 8 * 4 + lane / 16 * 2 + (i / 2 ^ isHighColumn));
    }
    return isHighColumn ? run.zwxy : run;
  }

 private:
  Sum sums_[4] = {};
};
