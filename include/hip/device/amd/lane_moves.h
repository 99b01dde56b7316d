// AMD's built-ins that number a wave's lanes, vote, and move words between lanes.
#pragma once

#include <hip/device/warp.h>

#define __CHIP_AXIS(axis)                                                                   \
  __CHIP_INLINE unsigned __builtin_amdgcn_workitem_id_##axis() { return threadIdx.axis; }   \
  __CHIP_INLINE unsigned __builtin_amdgcn_workgroup_id_##axis() { return blockIdx.axis; }   \
  __CHIP_INLINE unsigned __builtin_amdgcn_workgroup_size_##axis() { return blockDim.axis; } \
  __CHIP_INLINE unsigned __builtin_amdgcn_grid_size_##axis() {                              \
    return gridDim.axis * blockDim.axis;                                                    \
  }
__CHIP_AXIS(x)
__CHIP_AXIS(y)
__CHIP_AXIS(z)
#undef __CHIP_AXIS

__CHIP_INLINE constexpr unsigned __builtin_amdgcn_wavefrontsize() { return warpSize; }

// `sum`, plus the bits of `mask` for lanes below the caller's, in the wave's low or high half.
__CHIP_INLINE unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned sum) {
  return sum + __builtin_popcount(mask & unsigned(__lanemask_lt()));
}
__CHIP_INLINE unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned sum) {
  return sum + __builtin_popcount(mask & unsigned(__lanemask_lt() >> 32));
}

__CHIP_INLINE unsigned __builtin_amdgcn_ballot_w32(bool vote) { return unsigned(__ballot(vote)); }
__CHIP_INLINE unsigned long __builtin_amdgcn_ballot_w64(bool vote) { return __ballot(vote); }
__CHIP_INLINE unsigned long __builtin_amdgcn_read_exec() { return __ballot(1); }
__CHIP_INLINE unsigned __builtin_amdgcn_read_exec_lo() { return unsigned(__ballot(1)); }
__CHIP_INLINE unsigned __builtin_amdgcn_read_exec_hi() { return unsigned(__ballot(1) >> 32); }

// The conditions have LLVM's numbers: from 32, equal and unequal; then greater, at least, less and
// at most, for unsigned numbers and again for signed ones.
template <class T>
__CHIP_INLINE unsigned long __chip_compare_lanes(T a, T b, int condition) {
  const int order = (condition - 34) & 3;
  return __ballot(condition < 34 ? (a == b) == (condition == 32)
                                 : (order < 2 ? a > b : a < b) || (order % 2 && a == b));
}
__CHIP_INLINE unsigned long __builtin_amdgcn_uicmp(unsigned a, unsigned b, int condition) {
  return __chip_compare_lanes(a, b, condition);
}
__CHIP_INLINE unsigned long __builtin_amdgcn_sicmp(int a, int b, int condition) {
  return __chip_compare_lanes(a, b, condition);
}

__CHIP_INLINE int __builtin_amdgcn_readlane(int value, int lane) { return __shfl(value, lane); }
__CHIP_INLINE int __builtin_amdgcn_writelane(int value, int lane, int old) {
  return __lane_id() == unsigned(lane) % warpSize ? value : old;
}
__CHIP_INLINE int __builtin_amdgcn_readfirstlane(int value) {
  return __shfl(value, __chip_first_lane(__chip_lanes(0).ballot(true)));
}

// Another lane's word, or `otherwise` if that lane is inactive or past the wave.
__CHIP_INLINE int __chip_read_active(int value, unsigned lane, unsigned span, int otherwise) {
  const __chip_lanes lanes(0, span);
  const __chip_lane_mask active = lanes.ballot(true);
  const int other = lanes.read(value, lane % warpSize);
  return lane < warpSize && (active >> lane & 1) ? other : otherwise;
}

// These two address lanes in bytes. The first reads from a lane.
__CHIP_INLINE int __builtin_amdgcn_ds_bpermute(int address, int value) {
  return __chip_read_active(value, unsigned(address) / 4 % warpSize, warpSize, 0);
}

// Writes to a lane, where the highest writer wins. Ballots of the address's bits find that one.
__CHIP_INLINE int __builtin_amdgcn_ds_permute(int address, int value) {
  const __chip_lanes lanes(0);
  __chip_lane_mask writers = lanes.ballot(true);
#pragma unroll
  for (unsigned bit = 1; bit < warpSize; bit *= 2) {
    const __chip_lane_mask set = lanes.ballot(unsigned(address) / 4 & bit);
    writers &= __lane_id() & bit ? set : ~set;
  }
  const int written = lanes.read(value, writers ? 63 - __builtin_clzll(writers) : __lane_id());
  return writers ? written : 0;
}

__CHIP_INLINE unsigned __chip_quad_source(unsigned lane, unsigned selectors) {
  return (lane & ~3u) | (selectors >> 2 * (lane & 3) & 3);
}

// Within 32 lanes. The top bits choose among a transform's order, a rotation, quads and bit masks.
__CHIP_INLINE unsigned __chip_swizzle_source(unsigned lane, unsigned pattern) {
  const unsigned low = pattern & 31, middle = pattern >> 5 & 31;
  if (pattern >= 0xe000)
    return (__builtin_bitreverse32(lane) >> 27 >> __builtin_popcount(low)) | (lane & low);
  if (pattern >= 0xc000)
    return (lane & low) | ((pattern & 0x400 ? lane - middle : lane + middle) & ~low);
  if (pattern >= 0x8000) return __chip_quad_source(lane, pattern);
  return ((lane & low) | middle) ^ (pattern >> 10);
}

__CHIP_INLINE int __builtin_amdgcn_ds_swizzle(int value, int pattern) {
  const unsigned lane = __lane_id();
  const unsigned source = __chip_swizzle_source(lane & 31, pattern & 0xffff) & 31;
  return __chip_read_active(value, (lane & 32) | source, 32, 0);
}

// The lane that a DPP control reads, or ~0 for none. A row has 16 lanes.
__CHIP_INLINE unsigned __chip_dpp_source(unsigned lane, unsigned control) {
  const unsigned row = lane & ~15u, column = lane & 15, amount = control & 15;
  if (control < 0x100) return __chip_quad_source(lane, control);
  // clang-format off
  switch (control >= 0x130 && control < 0x150 ? control : control - amount) {
    case 0x100: return column + amount < 16 ? lane + amount : ~0u;  // row_shl
    case 0x110: return column >= amount ? lane - amount : ~0u;      // row_shr
    case 0x120: return row | ((column - amount) & 15);              // row_ror
    case 0x130: return lane + 1;                                    // wave_shl
    case 0x134: return (lane + 1) % warpSize;                       // wave_rol
    case 0x138: return lane - 1;                                    // wave_shr
    case 0x13c: return (lane - 1) % warpSize;                       // wave_ror
    case 0x140: return lane ^ 15;                                   // row_mirror
    case 0x141: return lane ^ 7;                                    // row_half_mirror
    case 0x142: return row - 1;                                     // row_bcast:15
    case 0x143: return (lane & 32) - 1;                             // row_bcast:31
    case 0x150: return row | amount;                                // row_share, row_newbcast
    case 0x160: return lane ^ amount;                               // row_xmask
    default: __builtin_trap();
  }
  // clang-format on
}

__CHIP_INLINE int __builtin_amdgcn_update_dpp(int old, int value, int control, int rows, int banks,
                                              bool zeroWithoutSource) {
  const unsigned lane = __lane_id();
  const bool leavesRow = (control & ~15) == 0x130 || (control & ~1) == 0x142;
  const int moved = __chip_read_active(value, __chip_dpp_source(lane, control),
                                       leavesRow ? warpSize : 16, zeroWithoutSource ? 0 : old);
  return (rows >> lane / 16 & 1) && (banks >> lane / 4 % 4 & 1) ? moved : old;
}

// What a lane gets if it is not written is undefined.
__CHIP_INLINE int __builtin_amdgcn_mov_dpp(int value, int control, int rows, int banks,
                                           bool zeroWithoutSource) {
  return __builtin_amdgcn_update_dpp(0, value, control, rows, banks, zeroWithoutSource);
}

__CHIP_INLINE unsigned __builtin_amdgcn_mov_dpp8(unsigned value, unsigned selectors) {
  const unsigned lane = __lane_id();
  return __chip_read_active(value, (lane & ~7u) | (selectors >> 3 * (lane & 7) & 7), 8, 0);
}

// Four bits for each column choose a lane of the same row, or with an x of the row beside it.
#define __CHIP_PERMUTE_ROWS(name, flip)                                                         \
  __CHIP_INLINE unsigned __builtin_amdgcn_##name(unsigned old, unsigned value, unsigned low,    \
                                                 unsigned high, bool, bool zeroWithoutSource) { \
    const unsigned lane = __lane_id(), column = (lane & 8 ? high : low) >> 4 * (lane & 7) & 15; \
    return __chip_read_active(value, ((lane & ~15u) ^ (flip)) | column, 32,                     \
                              zeroWithoutSource ? 0 : old);                                     \
  }
__CHIP_PERMUTE_ROWS(permlane16, 0)
__CHIP_PERMUTE_ROWS(permlanex16, 16)
#undef __CHIP_PERMUTE_ROWS

__CHIP_INLINE unsigned __builtin_amdgcn_permlane64(unsigned value) { return __shfl_xor(value, 32); }

// HIP's own names for some of these.
#define __CHIP_LANE_MOVES(T, f)                                                    \
  __CHIP_INLINE T __hip_ds_bpermute##f(int address, T value) {                     \
    return __builtin_bit_cast(                                                     \
        T, __builtin_amdgcn_ds_bpermute(address, __builtin_bit_cast(int, value))); \
  }                                                                                \
  __CHIP_INLINE T __hip_ds_permute##f(int address, T value) {                      \
    return __builtin_bit_cast(                                                     \
        T, __builtin_amdgcn_ds_permute(address, __builtin_bit_cast(int, value)));  \
  }                                                                                \
  __CHIP_INLINE T __hip_ds_swizzle##f(T value, int pattern) {                      \
    return __builtin_bit_cast(                                                     \
        T, __builtin_amdgcn_ds_swizzle(__builtin_bit_cast(int, value), pattern));  \
  }
__CHIP_LANE_MOVES(unsigned, )
__CHIP_LANE_MOVES(float, f)
#undef __CHIP_LANE_MOVES
__CHIP_INLINE int __hip_move_dpp(int value, int control, int rows, int banks,
                                 bool zeroWithoutSource) {
  return __builtin_amdgcn_mov_dpp(value, control, rows, banks, zeroWithoutSource);
}
