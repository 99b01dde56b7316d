// Shuffles, votes, matches and reductions across a warp.
#pragma once

#include <hip/device/lanes.h>

__CHIP_INLINE void __syncwarp() { __chip_lanes(~0ull).sync(); }
__CHIP_INLINE void __syncwarp(unsigned long long mask) { __chip_lanes(mask).sync(); }

template <class T>
struct __chip_words {
  static constexpr unsigned count = (sizeof(T) + 3) / 4;
  unsigned words[count] = {};
  __CHIP_INLINE explicit __chip_words(const T& value) {
    __builtin_memcpy(words, __builtin_addressof(value), sizeof(T));
  }
  __CHIP_INLINE void copy_to(T& value) const {
    __builtin_memcpy(static_cast<void*>(__builtin_addressof(value)), words, sizeof(T));
  }
};

template <bool Relative = false, class T>
__CHIP_INLINE T __chip_shuffle(__chip_lanes lanes, T value, unsigned lane) {
  __chip_words<T> parts(value);
#pragma unroll
  for (unsigned i = 0; i < parts.count; ++i)
    parts.words[i] =
        Relative ? lanes.read_by(parts.words[i], lane) : lanes.read(parts.words[i], lane);
  parts.copy_to(value);
  return value;
}

// The bits of a lane that number it within its group. Code for AMD may ask for groups of 64.
__CHIP_INLINE unsigned __chip_group_bits(int width) { return unsigned(width - 1) & (warpSize - 1); }

template <class T>
__CHIP_INLINE T __chip_shfl(unsigned long long mask, T value, int source, int width) {
  const unsigned bits = __chip_group_bits(width);
  return __chip_shuffle({mask, bits + 1}, value, (__lane_id() & ~bits) | (unsigned(source) & bits));
}

template <class T>
__CHIP_INLINE T __chip_shfl_up(unsigned long long mask, T value, unsigned delta, int width) {
  const unsigned bits = __chip_group_bits(width);
  const T other = __chip_shuffle<true>({mask, bits + 1}, value, -(delta & (warpSize - 1)));
  return delta <= (__lane_id() & bits) ? other : value;
}

template <class T>
__CHIP_INLINE T __chip_shfl_down(unsigned long long mask, T value, unsigned delta, int width) {
  const unsigned bits = __chip_group_bits(width);
  const T other = __chip_shuffle<true>({mask, bits + 1}, value, delta & (warpSize - 1));
  return delta <= (~__lane_id() & bits) ? other : value;
}

template <class T>
__CHIP_INLINE T __chip_shfl_xor(unsigned long long mask, T value, int flips, int width) {
  const unsigned lane = __lane_id();
  const unsigned source = lane ^ unsigned(flips);
  return __chip_shuffle({mask, flips & 32 ? 64u : 32u}, value,
                        source <= (lane | __chip_group_bits(width)) ? source : lane);
}

// Whether the value has the same bits as in another lane.
template <class T>
__CHIP_INLINE bool __chip_matches_lane(__chip_lanes lanes, T value, unsigned lane) {
  const __chip_words<T> own(value), other(__chip_shuffle(lanes, value, lane));
  bool same = true;
#pragma unroll
  for (unsigned i = 0; i < own.count; ++i) same &= own.words[i] == other.words[i];
  return same;
}

template <class T>
__CHIP_INLINE __chip_lane_mask __chip_match_any(__chip_lanes lanes, T value) {
  __chip_lane_mask matches = 0;
  for (__chip_lane_mask left = lanes.ballot(true); left != 0;) {
    const bool same = __chip_matches_lane(lanes, value, __chip_first_lane(left));
    const __chip_lane_mask group = lanes.ballot(same);
    matches = same ? group : matches;
    left &= ~group;
  }
  return matches;
}

template <class T>
__CHIP_INLINE __chip_lane_mask __chip_match_all(__chip_lanes lanes, T value, int* allSame) {
  const __chip_lane_mask present = lanes.ballot(true);
  *allSame = lanes.ballot(!__chip_matches_lane(lanes, value, __chip_first_lane(present))) == 0;
  return *allSame ? present : 0;
}

// A butterfly that tolerates absent lanes: after each step, every lane of an aligned group holds
// the group's total, so any one lane of the neighbouring group can supply the next.
template <class T, class Combine>
__CHIP_INLINE T __chip_reduce(unsigned long long mask, T value, Combine combine,
                              unsigned span = warpSize) {
  const __chip_lane_mask present = __chip_lanes(mask, span).ballot(true);
  const unsigned lane = __lane_id();
#pragma unroll
  for (unsigned size = 1; size < warpSize; size *= 2) {
    if (size >= span) continue;  // a constant trip count lets it unroll
    const __chip_lane_mask group = (__chip_lane_mask(1) << size) - 1;
    const __chip_lane_mask neighbours = present & (group << ((lane ^ size) & ~(size - 1)));
    const T other =
        __chip_shuffle({mask, 2 * size}, value, neighbours ? __chip_first_lane(neighbours) : lane);
    if (neighbours) value = lane & size ? combine(other, value) : combine(value, other);
  }
  return value;
}

template <class T>
__CHIP_INLINE T __shfl(T value, int source, int width = warpSize) {
  return __chip_shfl(0, value, source, width);
}
template <class T>
__CHIP_INLINE T __shfl_up(T value, unsigned delta, int width = warpSize) {
  return __chip_shfl_up(0, value, delta, width);
}
template <class T>
__CHIP_INLINE T __shfl_down(T value, unsigned delta, int width = warpSize) {
  return __chip_shfl_down(0, value, delta, width);
}
template <class T>
__CHIP_INLINE T __shfl_xor(T value, int flips, int width = warpSize) {
  return __chip_shfl_xor(0, value, flips, width);
}

__CHIP_INLINE unsigned long long __ballot(int predicate) {
  return __chip_lanes(0).ballot(predicate);
}
__CHIP_INLINE unsigned long long __ballot64(int predicate) { return __ballot(predicate); }
__CHIP_INLINE int __any(int predicate) { return __ballot(predicate) != 0; }
__CHIP_INLINE int __all(int predicate) { return __ballot(!predicate) == 0; }
__CHIP_INLINE unsigned long long __activemask() { return __ballot(1); }

__CHIP_INLINE unsigned long long __lanemask_eq() { return __chip_lane_mask(1) << __lane_id(); }
__CHIP_INLINE unsigned long long __lanemask_lt() {
  return (__chip_lane_mask(1) << __lane_id()) - 1;
}
__CHIP_INLINE unsigned long long __lanemask_gt() { return ~__chip_lane_mask(1) << __lane_id(); }

template <class T>
__CHIP_INLINE unsigned long long __match_any(T value) {
  return __chip_match_any(0, value);
}
template <class T>
__CHIP_INLINE unsigned long long __match_all(T value, int* allSame) {
  return __chip_match_all(0, value, allSame);
}

// Programs that define this bring their own.
#if !defined(HIP_DISABLE_WARP_SYNC_BUILTINS)
#include <hip/device/warp_sync.h>
#endif
