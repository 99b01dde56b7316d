// The kinds of cooperative group, and how they are partitioned.
#pragma once

#include <hip/device/barriers.h>
#include <hip/device/c_library.h>
#include <hip/device/indices.h>
#include <hip/device/warp.h>

extern "C" __device__ void __chip_sync_grid();

namespace cooperative_groups {

typedef unsigned long long lane_mask;

// Any group. The kinds below add to it, and may be passed as it.
class thread_group {
 public:
  __CHIP_INLINE unsigned size() const { return __size; }
  __CHIP_INLINE unsigned num_threads() const { return __size; }
  __CHIP_INLINE unsigned thread_rank() const { return __rank; }
  __CHIP_INLINE bool is_valid() const { return true; }

  __CHIP_INLINE void sync() const {
    if (__kind == __grid)
      __chip_sync_grid();
    else if (__kind == __block)
      __syncthreads();
#if defined(__CUDACC__)
    else if (__kind == __several_warps)
      __chip_publish(0, 0, __size);
#endif
    else
      __members().sync();
  }

  // The lanes of the calling thread's warp that are in the group.
  __CHIP_INLINE __chip_lane_mask __mask() const { return __lanes; }
  // They lie in one aligned group of so many lanes.
  __CHIP_INLINE unsigned __span() const { return __lane_span; }
  __CHIP_INLINE __chip_lanes __members() const { return {__lanes, __lane_span}; }

 protected:
  enum __group_kind { __grid, __block, __several_warps, __within_warp };

  __CHIP_INLINE thread_group(__group_kind kind, unsigned size, unsigned rank,
                             __chip_lane_mask lanes = ~__chip_lane_mask(0),
                             unsigned span = warpSize)
      : __kind(kind), __size(size), __rank(rank), __lanes(lanes), __lane_span(span) {}

  static __CHIP_INLINE unsigned __volume(dim3 shape) { return shape.x * shape.y * shape.z; }
  static __CHIP_INLINE unsigned __linear(dim3 index, dim3 shape) {
    return (index.z * shape.y + index.y) * shape.x + index.x;
  }

 private:
  __group_kind __kind;
  unsigned __size;
  unsigned __rank;
  __chip_lane_mask __lanes;
  unsigned __lane_span;
};

class thread_block : public thread_group {
 public:
  __CHIP_INLINE thread_block() : thread_group(__block, size(), thread_rank()) {}

  static __CHIP_INLINE unsigned size() { return __volume(blockDim); }
  static __CHIP_INLINE unsigned num_threads() { return size(); }
  static __CHIP_INLINE unsigned thread_rank() { return __chip_thread_in_block(); }
  static __CHIP_INLINE dim3 group_index() { return blockIdx; }
  static __CHIP_INLINE dim3 thread_index() { return threadIdx; }
  static __CHIP_INLINE dim3 group_dim() { return blockDim; }
  static __CHIP_INLINE dim3 dim_threads() { return blockDim; }
  static __CHIP_INLINE void sync() { __syncthreads(); }
};

class grid_group : public thread_group {
 public:
  __CHIP_INLINE grid_group()
      : thread_group(__grid, num_blocks() * thread_block::size(),
                     block_rank() * thread_block::size() + thread_block::thread_rank()) {}

  static __CHIP_INLINE unsigned num_blocks() { return __volume(gridDim); }
  static __CHIP_INLINE unsigned block_rank() { return __linear(blockIdx, gridDim); }
  static __CHIP_INLINE dim3 group_dim() { return gridDim; }
  static __CHIP_INLINE dim3 dim_blocks() { return gridDim; }
  static __CHIP_INLINE dim3 block_index() { return blockIdx; }
  static __CHIP_INLINE void sync() { __chip_sync_grid(); }
};

// No launch spans devices, so this holds the one grid and says that it is not valid.
class multi_grid_group : public grid_group {
 public:
  static __CHIP_INLINE bool is_valid() { return false; }
  static __CHIP_INLINE unsigned num_grids() { return 1; }
  static __CHIP_INLINE unsigned grid_rank() { return 0; }
};

// Any lanes of one warp, ranked in order.
class coalesced_group : public thread_group {
 public:
  __CHIP_INLINE explicit coalesced_group(__chip_lane_mask lanes, unsigned span = warpSize,
                                         unsigned place = 0, unsigned places = 1)
      : coalesced_group(lanes, span, __chip_count_lanes(lanes),
                        __chip_count_lanes(lanes & __chip_lane_mask(__lanemask_lt())), place,
                        places) {}

  __CHIP_INLINE unsigned meta_group_rank() const { return __place; }
  __CHIP_INLINE unsigned meta_group_size() const { return __places; }
  __CHIP_INLINE void sync() const { __members().sync(); }

  template <class T>
  __CHIP_INLINE T shfl(T value, int rank) const {
    return __chip_shuffle(__members(), value, __lane_of(unsigned(rank) % size()));
  }
  template <class T>
  __CHIP_INLINE T shfl_up(T value, unsigned delta) const {
    return shfl(value, delta <= thread_rank() ? thread_rank() - delta : thread_rank());
  }
  template <class T>
  __CHIP_INLINE T shfl_down(T value, unsigned delta) const {
    return shfl(value, delta < size() - thread_rank() ? thread_rank() + delta : thread_rank());
  }

  __CHIP_INLINE int any(int predicate) const { return __members().ballot(predicate) != 0; }
  __CHIP_INLINE int all(int predicate) const { return __members().ballot(!predicate) == 0; }
  __CHIP_INLINE lane_mask ballot(int predicate) const {
    return __by_rank(__members().ballot(predicate));
  }
  template <class T>
  __CHIP_INLINE lane_mask match_any(T value) const {
    return __by_rank(__chip_match_any(__members(), value));
  }
  template <class T>
  __CHIP_INLINE lane_mask match_all(T value, int& allSame) const {
    return __by_rank(__chip_match_all(__members(), value, &allSame));
  }

 protected:
  __CHIP_INLINE coalesced_group(__chip_lane_mask lanes, unsigned span, unsigned size, unsigned rank,
                                unsigned place, unsigned places)
      : thread_group(__within_warp, size, rank, lanes, span), __place(place), __places(places) {}

 private:
  __CHIP_INLINE unsigned __lane_of(unsigned rank) const {
    unsigned lane = 0;
#pragma unroll
    for (unsigned step = warpSize / 2; step > 0; step /= 2)
      if (__chip_count_lanes(__mask() << (warpSize - lane - step)) <= rank) lane += step;
    return lane;
  }

  __CHIP_INLINE lane_mask __by_rank(lane_mask lanes) const {
    lane_mask ranks = 0;
    unsigned rank = 0;
    for (__chip_lane_mask left = __mask(); left != 0; left &= left - 1, ++rank)
      ranks |= (lanes >> __chip_first_lane(left) & 1) << rank;
    return ranks;
  }

  unsigned __place;
  unsigned __places;
};

// `Size` neighbouring lanes. The parent's type is only for show.
template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_block_tile<Size> {
 public:
  __CHIP_INLINE explicit thread_block_tile(const thread_group& parent)
      : thread_block_tile<Size>(parent) {}
};

template <unsigned Size>
class thread_block_tile<Size, void> : public coalesced_group {
  static_assert(Size > 0 && Size <= warpSize && (Size & (Size - 1)) == 0,
                "a tile's size must be a power of two, and at most warpSize");

 public:
  __CHIP_INLINE explicit thread_block_tile(const thread_group& parent)
      : coalesced_group(~__chip_lane_mask(0) >> (warpSize - Size) << __first(), Size, Size,
                        thread_rank(), parent.thread_rank() / Size,
                        (parent.size() + Size - 1) / Size) {}

  static __CHIP_INLINE constexpr unsigned size() { return Size; }
  static __CHIP_INLINE constexpr unsigned num_threads() { return Size; }
  static __CHIP_INLINE unsigned thread_rank() { return __lane_id() % Size; }

  template <class T>
  __CHIP_INLINE T shfl(T value, int rank) const {
    return __chip_shfl(__mask(), value, rank, Size);
  }
  template <class T>
  __CHIP_INLINE T shfl_up(T value, unsigned delta) const {
    return __chip_shfl_up(__mask(), value, delta, Size);
  }
  template <class T>
  __CHIP_INLINE T shfl_down(T value, unsigned delta) const {
    return __chip_shfl_down(__mask(), value, delta, Size);
  }
  template <class T>
  __CHIP_INLINE T shfl_xor(T value, unsigned flips) const {
    return __chip_shfl_xor(__mask(), value, flips, Size);
  }
  __CHIP_INLINE lane_mask ballot(int predicate) const {
    return __members().ballot(predicate) >> __first();
  }

 private:
  static __CHIP_INLINE unsigned __first() { return __lane_id() & ~(Size - 1); }
};

__CHIP_INLINE grid_group this_grid() { return grid_group(); }
__CHIP_INLINE multi_grid_group this_multi_grid() { return multi_grid_group(); }
__CHIP_INLINE thread_block this_thread_block() { return thread_block(); }
__CHIP_INLINE coalesced_group coalesced_threads() {
  return coalesced_group(__chip_lanes(0).ballot(true));
}
__CHIP_INLINE thread_block_tile<1> this_thread() { return thread_block_tile<1>(thread_block()); }

template <unsigned Size, class Parent>
__CHIP_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(parent);
}

__CHIP_INLINE coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  if (size > warpSize || __builtin_popcount(size) != 1)
    __assert_fail("a tile's size is a power of two, and at most warpSize", __FILE__, __LINE__,
                  __func__);
  const unsigned place = parent.thread_rank() / size;
  // Tiles of whole warps go by position, whichever of their threads have returned.
  const unsigned left = parent.size() - place * size, count = left < size ? left : size;
  const __chip_lane_mask all = ~__chip_lane_mask(0);
  const bool isAligned = parent.__mask() == all;
  const __chip_lane_mask lanes = isAligned
                                     ? all >> (warpSize - count) << (__lane_id() & ~(size - 1))
                                     : __chip_match_any(parent.__members(), place);
  return coalesced_group(lanes, isAligned ? size : parent.__span(), place,
                         (parent.size() + size - 1) / size);
}

template <class Label>
__CHIP_INLINE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  return coalesced_group(__chip_match_any(parent.__members(), label), parent.__span());
}

__CHIP_INLINE coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
  const __chip_lane_mask chosen = parent.__members().ballot(predicate);
  return coalesced_group(predicate ? chosen : parent.__mask() & ~chosen, parent.__span());
}

template <class Group>
__CHIP_INLINE void sync(const Group& group) {
  group.sync();
}
template <class Group>
__CHIP_INLINE unsigned group_size(const Group& group) {
  return group.size();
}
template <class Group>
__CHIP_INLINE unsigned thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
__CHIP_INLINE bool is_valid(const Group& group) {
  return group.is_valid();
}

}  // namespace cooperative_groups
