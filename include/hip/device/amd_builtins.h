// The few built-ins of AMD's compiler that mean something on any device.
#pragma once

#include <hip/device/warp.h>

// A hint in a loop that polls: "up to" so many cycles, which allows none.
__CHIP_INLINE void __builtin_amdgcn_s_sleep(int) {}

// `sum`, plus the bits of `mask` for lanes below the caller's. A warp has no high half.
__CHIP_INLINE unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned sum) {
  return sum + __builtin_popcount(mask & unsigned(__lanemask_lt()));
}
__CHIP_INLINE unsigned __builtin_amdgcn_mbcnt_hi(unsigned, unsigned sum) { return sum; }
