// NVIDIA's matrix instructions, and the loads that feed them. Elsewhere shuffles emulate them, far
// too slowly for anything but tests. All 32 lanes call each of these together.
#pragma once

#include <hip/device/amd/tiles.h>

#include "libraries/hipblas/kernels/access.h"

#define CHIP_BLAS_IN(space) __attribute__((address_space(space)))

// chip-jit lowers these where __chip_has_tile_products_v1 holds. `which` picks one of four results.
extern "C" {
__device__ float __chip_deep_tile_product_v1(unsigned isBfloat, unsigned which, unsigned lowColumn,
                                             unsigned highColumn, unsigned laterLowColumn,
                                             unsigned laterHighColumn, unsigned row,
                                             unsigned laterRow, float, float, float, float);
__device__ double __chip_double_tile_product_v1(unsigned which, double lowColumn, double highColumn,
                                                double row, double, double, double, double);
__device__ unsigned __chip_load_tiles_v1(unsigned isTransposed, unsigned which,
                                         const CHIP_BLAS_IN(3) void* line);
__device__ void __chip_start_copy_v1(CHIP_BLAS_IN(3) void* to, const CHIP_BLAS_IN(1) void* from,
                                     unsigned exists);
// Ends a group of copies, and waits until at most so many of the thread's groups are unfinished.
__device__ void __chip_await_copies_v1(unsigned unfinished);
}

namespace chip::blas::matrix_unit {

// The products of 8 rows and 16 columns. Lane 4g + t holds those of rows 2t and 2t + 1, for column
// g and then for column g + 8.
template <class T>
struct Sums {
  T of[4];
};

// Eight 16-bit elements.
using Chunk = Pack<unsigned, 4>;

template <class Elements, class Word, class T>
__device__ __noinline__ Sums<T> addByShuffles(Word row, Word lowColumn, Word highColumn,
                                              Sums<T> sums) {
  __chip_add_tile_by_shuffles(Elements{}, row, lowColumn, highColumn, sums.of);
  return sums;
}

struct Doubles {
  __device__ double operator()(double a, double b, double sum) const { return sum + a * b; }
};

// Lane 4g + t gives the t'th of four elements from each of row g, column g and column g + 8.
__device__ __forceinline__ Sums<double> addProducts(double row, double lowColumn, double highColumn,
                                                    Sums<double> old) {
  if (!__chip_has_tile_products_v1())
    return addByShuffles<Doubles>(row, lowColumn, highColumn, old);
  Sums<double> sums;
#pragma unroll
  for (unsigned i = 0; i < 4; ++i) {
    sums.of[i] = __chip_double_tile_product_v1(i, lowColumn, highColumn, row, old.of[0], old.of[1],
                                               old.of[2], old.of[3]);
  }
  return sums;
}

// The same for two such steps, in which pairs of 16-bit elements take the place of doubles.
// `columns` has the low and the high column of the first step, and then those of the second.
template <class S>
__device__ __forceinline__ Sums<float> addProducts(unsigned row, unsigned laterRow, Chunk columns,
                                                   Sums<float> old) {
  constexpr bool kIsBfloat = kTypeOf<S> == Type::bf16;
  const unsigned* words = columns.element;
  if (!__chip_has_tile_products_v1()) {
    using Pairs = std::conditional_t<kIsBfloat, __chip_bfloats, __chip_halves>;
    return addByShuffles<Pairs>(laterRow, words[2], words[3],
                                addByShuffles<Pairs>(row, words[0], words[1], old));
  }
  Sums<float> sums;
#pragma unroll
  for (unsigned i = 0; i < 4; ++i) {
    sums.of[i] =
        __chip_deep_tile_product_v1(kIsBfloat, i, words[0], words[1], words[2], words[3], row,
                                    laterRow, old.of[0], old.of[1], old.of[2], old.of[3]);
  }
  return sums;
}

template <bool kIsTransposed>
__device__ __noinline__ Chunk loadByShuffles(const Chunk* shared, unsigned line) {
  const unsigned lane = __lane_id();
  const auto element = [&](unsigned tile, unsigned along, unsigned across) -> unsigned {
    const unsigned place = __shfl(line, 8 * tile + (kIsTransposed ? along : across), kLanes);
    const unsigned e = kIsTransposed ? across : along;
    return shared[place].element[e / 2] >> e % 2 * 16 & 0xffff;
  };
  Chunk words;
#pragma unroll
  for (unsigned i = 0; i < 4; ++i) {
    words.element[i] = element(i, lane % 4 * 2, lane / 4) | element(i, lane % 4 * 2 + 1, lane / 4)
                                                                << 16;
  }
  return words;
}

// Reads four tiles of 8 by 8 elements. Lane 8i + r names the r'th line of the i'th. Lane 4g + t
// gets elements 2t and 2t + 1 of each one's line g, or of that line of its transpose.
template <bool kIsTransposed>
__device__ __forceinline__ Chunk loadTiles(const Chunk* shared, unsigned line) {
  if (!__chip_has_tile_products_v1()) return loadByShuffles<kIsTransposed>(shared, line);
  Chunk words;
#pragma unroll
  for (unsigned i = 0; i < 4; ++i) {
    words.element[i] =
        __chip_load_tiles_v1(kIsTransposed, i, (const CHIP_BLAS_IN(3) Chunk*)shared + line);
  }
  return words;
}

// From global to shared memory. A chunk that does not exist is not read, and gives zeros.
__device__ __forceinline__ void startCopy(Chunk* to, const Chunk* from, bool exists) {
  if (__chip_has_tile_products_v1()) {
    __chip_start_copy_v1((CHIP_BLAS_IN(3) void*)to, (const CHIP_BLAS_IN(1) void*)from, exists);
  } else {
    *to = exists ? *from : Chunk{};
  }
}

template <int kUnfinished>
__device__ __forceinline__ void awaitCopies() {
  if (__chip_has_tile_products_v1()) __chip_await_copies_v1(kUnfinished);
}

}  // namespace chip::blas::matrix_unit
