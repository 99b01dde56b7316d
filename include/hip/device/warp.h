// Shuffles, votes, matches and reductions across a warp of 32 threads.
#pragma once

#include <hip/device/base.h>

static constexpr int warpSize = 32;

// chip-jit lowers these for each driver. A mask of zero means the threads that are executing the
// call together. Stored programs import them, so a change of meaning needs a new suffix.
extern "C" {
__CHIP_PURE unsigned __chip_lane_id_v1();
__device__ unsigned __chip_shuffle_v1(unsigned mask, unsigned value, unsigned lane);
// From the lane `offset` further on, which is from -31 to 31. Past the warp, the result is unused.
__device__ unsigned __chip_shuffle_by_v1(unsigned mask, unsigned value, unsigned offset);
__device__ unsigned __chip_ballot_v1(unsigned mask, unsigned predicate);
__device__ void __chip_sync_warp_v1(unsigned mask);
}

__CHIP_INLINE unsigned __lane_id() { return __chip_lane_id_v1(); }
__CHIP_INLINE void __syncwarp() { __chip_sync_warp_v1(~0u); }
__CHIP_INLINE void __syncwarp(unsigned long long mask) { __chip_sync_warp_v1(unsigned(mask)); }

template <class T>
struct __chip_words {
  static constexpr unsigned count = (sizeof(T) + 3) / 4;
  unsigned words[count] = {};
  __CHIP_INLINE explicit __chip_words(const T& value) {
    __builtin_memcpy(words, __builtin_addressof(value), sizeof(T));
  }
};

template <bool Relative = false, class T>
__CHIP_INLINE T __chip_shuffle(unsigned long long mask, T value, unsigned lane) {
  __chip_words<T> parts(value);
#pragma unroll
  for (unsigned i = 0; i < parts.count; ++i) {
    parts.words[i] = Relative ? __chip_shuffle_by_v1(unsigned(mask), parts.words[i], lane)
                              : __chip_shuffle_v1(unsigned(mask), parts.words[i], lane);
  }
  __builtin_memcpy(static_cast<void*>(__builtin_addressof(value)), parts.words, sizeof(T));
  return value;
}

// The bits of a lane that number it within its group. Code for AMD may ask for groups of 64.
__CHIP_INLINE unsigned __chip_group_bits(int width) { return unsigned(width - 1) & 31; }

template <class T>
__CHIP_INLINE T __shfl_sync(unsigned long long mask, T value, int source, int width = warpSize) {
  const unsigned bits = __chip_group_bits(width);
  return __chip_shuffle(mask, value, (__lane_id() & ~bits) | (unsigned(source) & bits));
}

template <class T>
__CHIP_INLINE T __shfl_up_sync(unsigned long long mask, T value, unsigned delta,
                               int width = warpSize) {
  const T other = __chip_shuffle<true>(mask, value, -(delta & 31));
  return delta <= (__lane_id() & __chip_group_bits(width)) ? other : value;
}

template <class T>
__CHIP_INLINE T __shfl_down_sync(unsigned long long mask, T value, unsigned delta,
                                 int width = warpSize) {
  const T other = __chip_shuffle<true>(mask, value, delta & 31);
  return delta <= (~__lane_id() & __chip_group_bits(width)) ? other : value;
}

template <class T>
__CHIP_INLINE T __shfl_xor_sync(unsigned long long mask, T value, int flips, int width = warpSize) {
  const unsigned lane = __lane_id();
  const unsigned source = lane ^ unsigned(flips);
  return __chip_shuffle(mask, value, source <= (lane | __chip_group_bits(width)) ? source : lane);
}

template <class T>
__CHIP_INLINE T __shfl(T value, int source, int width = warpSize) {
  return __shfl_sync(0, value, source, width);
}
template <class T>
__CHIP_INLINE T __shfl_up(T value, unsigned delta, int width = warpSize) {
  return __shfl_up_sync(0, value, delta, width);
}
template <class T>
__CHIP_INLINE T __shfl_down(T value, unsigned delta, int width = warpSize) {
  return __shfl_down_sync(0, value, delta, width);
}
template <class T>
__CHIP_INLINE T __shfl_xor(T value, int flips, int width = warpSize) {
  return __shfl_xor_sync(0, value, flips, width);
}

__CHIP_INLINE unsigned long long __ballot_sync(unsigned long long mask, int predicate) {
  return __chip_ballot_v1(unsigned(mask), predicate != 0);
}
__CHIP_INLINE int __any_sync(unsigned long long mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
__CHIP_INLINE int __all_sync(unsigned long long mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}
__CHIP_INLINE unsigned long long __ballot(int predicate) { return __ballot_sync(0, predicate); }
__CHIP_INLINE unsigned long long __ballot64(int predicate) { return __ballot(predicate); }
__CHIP_INLINE int __any(int predicate) { return __any_sync(0, predicate); }
__CHIP_INLINE int __all(int predicate) { return __all_sync(0, predicate); }
__CHIP_INLINE unsigned long long __activemask() { return __ballot(1); }

__CHIP_INLINE unsigned long long __lanemask_eq() { return 1u << __lane_id(); }
__CHIP_INLINE unsigned long long __lanemask_lt() { return (1u << __lane_id()) - 1; }
__CHIP_INLINE unsigned long long __lanemask_gt() { return ~1u << __lane_id(); }

// Whether the value has the same bits as in another lane.
template <class T>
__CHIP_INLINE bool __chip_matches_lane(unsigned long long mask, T value, unsigned lane) {
  const __chip_words<T> own(value), other(__chip_shuffle(mask, value, lane));
  bool same = true;
#pragma unroll
  for (unsigned i = 0; i < own.count; ++i) same &= own.words[i] == other.words[i];
  return same;
}

template <class T>
__CHIP_INLINE unsigned long long __match_any_sync(unsigned long long mask, T value) {
  unsigned matches = 0;
  for (unsigned left = unsigned(__ballot_sync(mask, 1)); left != 0;) {
    const bool same = __chip_matches_lane(mask, value, __builtin_ctz(left));
    const unsigned group = unsigned(__ballot_sync(mask, same));
    matches = same ? group : matches;
    left &= ~group;
  }
  return matches;
}

template <class T>
__CHIP_INLINE unsigned long long __match_all_sync(unsigned long long mask, T value, int* allSame) {
  const unsigned lanes = unsigned(__ballot_sync(mask, 1));
  *allSame = __all_sync(mask, __chip_matches_lane(mask, value, __builtin_ctz(lanes)));
  return *allSame ? lanes : 0;
}

template <class T>
__CHIP_INLINE unsigned long long __match_any(T value) {
  return __match_any_sync(0, value);
}
template <class T>
__CHIP_INLINE unsigned long long __match_all(T value, int* allSame) {
  return __match_all_sync(0, value, allSame);
}

// A butterfly that tolerates absent lanes: after each step, every lane of an aligned group holds
// the group's total, so any one lane of the neighbouring group can supply the next.
template <class T, class Combine>
__CHIP_INLINE T __chip_reduce(unsigned long long mask, T value, Combine combine) {
  const unsigned lanes = unsigned(__ballot_sync(mask, 1));
  const unsigned lane = __lane_id();
#pragma unroll
  for (unsigned size = 1; size < warpSize; size *= 2) {
    const unsigned neighbours = lanes & (((1u << size) - 1) << ((lane ^ size) & ~(size - 1)));
    const T other = __chip_shuffle(mask, value, neighbours ? __builtin_ctz(neighbours) : lane);
    if (neighbours) value = lane & size ? combine(other, value) : combine(value, other);
  }
  return value;
}

#define __CHIP_REDUCTION(name, combined)                                       \
  template <class T>                                                           \
  __CHIP_INLINE T __reduce_##name##_sync(unsigned long long mask, T value) {   \
    return __chip_reduce(mask, value, [](T a, T b) -> T { return combined; }); \
  }
// clang-format off
__CHIP_REDUCTION(add, a + b)
__CHIP_REDUCTION(min, b < a ? b : a)
__CHIP_REDUCTION(max, a < b ? b : a)
__CHIP_REDUCTION(and, a & b)
__CHIP_REDUCTION(or, a | b)
__CHIP_REDUCTION(xor, a ^ b)
// clang-format on
#undef __CHIP_REDUCTION
