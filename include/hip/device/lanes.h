// What all operations on a warp are built from. Devices have warps of 32, so a wave of 64 is two of
// them, which exchange values through shared memory.
#pragma once

#include <hip/device/base.h>
#include <hip/device/indices.h>

static constexpr int warpSize = __CHIP_WARP_SIZE;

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

// For aligned groups of `threads`, more than 32; chip-lower-wide-groups removes the calls. The mask
// is always zero. Publishing synchronises the group, and gives a ticket that is good until the
// next.
extern "C" {
__device__ unsigned __chip_publish(unsigned mask, unsigned value, unsigned threads);
// Each thread publishes the ballot of its 32.
__device__ unsigned __chip_publish_votes(unsigned mask, unsigned predicate, unsigned threads);
// Zero from a thread that took no part.
__device__ unsigned __chip_read_published(unsigned ticket, unsigned thread);
}

__CHIP_INLINE unsigned __chip_thread_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

#if __CHIP_WARP_SIZE == 32

typedef unsigned __chip_lane_mask;
__CHIP_INLINE unsigned __chip_first_lane(unsigned lanes) { return __builtin_ctz(lanes); }
__CHIP_INLINE unsigned __chip_count_lanes(unsigned lanes) { return __builtin_popcount(lanes); }
__CHIP_INLINE unsigned __lane_id() { return __chip_lane_id_v1(); }

// The lanes that take part in an operation. With a mask of zero, all that execute it together.
class __chip_lanes {
 public:
  __CHIP_INLINE __chip_lanes(unsigned long long mask, unsigned /*span*/ = warpSize)
      : mask_(unsigned(mask)) {}

  __CHIP_INLINE unsigned read(unsigned word, unsigned lane) const {
    return __chip_shuffle_v1(mask_, word, lane);
  }
  __CHIP_INLINE unsigned read_by(unsigned word, unsigned offset) const {
    return __chip_shuffle_by_v1(mask_, word, offset);
  }
  __CHIP_INLINE unsigned ballot(bool predicate) const { return __chip_ballot_v1(mask_, predicate); }
  __CHIP_INLINE void sync() const { __chip_sync_warp_v1(mask_); }

 private:
  unsigned mask_;
};

// A word that every lane of the warp offers, for many reads.
class __chip_offer {
 public:
  __CHIP_INLINE explicit __chip_offer(unsigned word) : word_(word) {}
  __CHIP_INLINE unsigned of(unsigned lane) const { return __chip_shuffle_v1(0, word_, lane); }

 private:
  unsigned word_;
};

#else

typedef unsigned long long __chip_lane_mask;
__CHIP_INLINE unsigned __chip_first_lane(__chip_lane_mask lanes) { return __builtin_ctzll(lanes); }
__CHIP_INLINE unsigned __chip_count_lanes(__chip_lane_mask lanes) {
  return __builtin_popcountll(lanes);
}
__CHIP_INLINE unsigned __lane_id() { return __chip_lane_id_v1() | (__chip_thread_in_block() & 32); }

class __chip_offer {
 public:
  __CHIP_INLINE explicit __chip_offer(unsigned word) : ticket_(__chip_publish(0, word, 64)) {}
  __CHIP_INLINE unsigned of(unsigned lane) const {
    return __chip_read_published(ticket_, (__chip_thread_in_block() & ~63u) | (lane & 63));
  }

 private:
  unsigned ticket_;
};

// `span` says that the operation stays within aligned groups of at most that many lanes. If it is
// known to be at most 32, the halves of the wave need not meet.
class __chip_lanes {
 public:
  __CHIP_INLINE __chip_lanes(unsigned long long mask, unsigned span = warpSize)
      : mask_(mask), is_narrow_(span <= 32) {}

  __CHIP_INLINE unsigned read(unsigned word, unsigned lane) const {
    return stays_in_half() ? __chip_shuffle_v1(own_half(), word, lane & 31)
                           : __chip_offer(word).of(lane);
  }
  __CHIP_INLINE unsigned read_by(unsigned word, unsigned offset) const {
    return stays_in_half() ? __chip_shuffle_by_v1(own_half(), word, int(offset) % 32)
                           : __chip_offer(word).of(__chip_thread_in_block() + offset);
  }
  __CHIP_INLINE __chip_lane_mask ballot(bool predicate) const {
    if (stays_in_half())
      return __chip_lane_mask(__chip_ballot_v1(own_half(), predicate)) << (__lane_id() & 32);
    const unsigned ticket = __chip_publish_votes(0, predicate, 64);
    const unsigned first = __chip_thread_in_block() & ~63u;
    const __chip_lane_mask high = __chip_read_published(ticket, first + 32);
    return (high << 32 | __chip_read_published(ticket, first)) & (mask_ != 0 ? mask_ : ~0ull);
  }
  __CHIP_INLINE void sync() const {
    if (stays_in_half())
      __chip_sync_warp_v1(own_half());
    else
      __chip_publish(0, 0, 64);
  }

 private:
  __CHIP_INLINE bool stays_in_half() const {
    return __builtin_constant_p(is_narrow_) && is_narrow_;
  }
  // Code for CUDA passes 32 ones, and means them for either half.
  __CHIP_INLINE unsigned own_half() const {
    return unsigned((__lane_id() & 32) != 0 && mask_ >> 32 != 0 ? mask_ >> 32 : mask_);
  }

  __chip_lane_mask mask_;
  bool is_narrow_;
};

#endif
