// CUDA's tiles of several warps.
#pragma once

#include <hip/device/group_algorithms.h>

namespace cooperative_groups {

// CUDA's tiles keep their state in this. Ours have shared memory of their own.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

template <unsigned MaxBlockSize>
__CHIP_INLINE thread_block this_thread_block(block_tile_memory<MaxBlockSize>&) {
  return thread_block();
}

template <unsigned Size>
class __wide_tile : public thread_group {
 public:
  __CHIP_INLINE explicit __wide_tile(const thread_group& parent)
      : thread_group(__several_warps, Size, thread_rank()),
        __place(parent.thread_rank() / Size),
        __places((parent.size() + Size - 1) / Size) {}

  static __CHIP_INLINE constexpr unsigned size() { return Size; }
  static __CHIP_INLINE constexpr unsigned num_threads() { return Size; }
  static __CHIP_INLINE unsigned thread_rank() { return __chip_thread_in_block() % Size; }
  __CHIP_INLINE unsigned meta_group_rank() const { return __place; }
  __CHIP_INLINE unsigned meta_group_size() const { return __places; }
  static __CHIP_INLINE void sync() { __chip_publish(0, 0, Size); }

  template <class T>
  static __CHIP_INLINE T shfl(T value, unsigned rank) {
    __chip_words<T> parts(value);
#pragma unroll
    for (unsigned& word : parts.words)
      word = __chip_read_published(__chip_publish(0, word, Size), __thread_of(rank % Size));
    parts.copy_to(value);
    return value;
  }
  template <class T>
  static __CHIP_INLINE T shfl_up(T value, unsigned delta) {
    return shfl(value, delta <= thread_rank() ? thread_rank() - delta : thread_rank());
  }

  static __CHIP_INLINE int any(int predicate) {
    const unsigned ticket = __chip_publish_votes(0, predicate != 0, Size);
    unsigned votes = 0;
    for (unsigned rank = 0; rank < Size; rank += warpSize)
      votes |= __chip_read_published(ticket, __thread_of(rank));
    return votes != 0;
  }
  static __CHIP_INLINE int all(int predicate) { return !any(!predicate); }

 private:
  static __CHIP_INLINE unsigned __thread_of(unsigned rank) {
    return (__chip_thread_in_block() & ~(Size - 1)) | rank;
  }

  unsigned __place;
  unsigned __places;
};

#define __CHIP_WIDE_TILE(Size)                                                                    \
  template <>                                                                                     \
  class thread_block_tile<Size, void> : public __wide_tile<Size> {                                \
   public:                                                                                        \
    __CHIP_INLINE explicit thread_block_tile(const thread_group& parent) : __wide_tile(parent) {} \
  };
__CHIP_WIDE_TILE(64)
__CHIP_WIDE_TILE(128)
__CHIP_WIDE_TILE(256)
__CHIP_WIDE_TILE(512)
__CHIP_WIDE_TILE(1024)
#undef __CHIP_WIDE_TILE

template <unsigned Size, class T, class Combine>
__CHIP_INLINE T reduce(const __wide_tile<Size>& tile, T value, Combine combine) {
  value = __chip_reduce(0, value, combine);
  const unsigned rank = tile.thread_rank();
#pragma unroll
  for (unsigned flip = warpSize; flip < Size; flip *= 2) {
    const T other = tile.shfl(value, rank ^ flip);
    value = rank & flip ? combine(other, value) : combine(value, other);
  }
  return value;
}

}  // namespace cooperative_groups
