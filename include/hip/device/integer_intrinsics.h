// Integer intrinsics, each defined for every input.
#pragma once

#include <hip/device/base.h>

__CHIP_INLINE unsigned __popc(unsigned x) { return __builtin_popcount(x); }
__CHIP_INLINE unsigned __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__CHIP_INLINE int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
__CHIP_INLINE int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
__CHIP_INLINE unsigned __ffs(int x) { return __builtin_ffs(x); }
__CHIP_INLINE unsigned __ffsll(long long x) { return __builtin_ffsll(x); }
__CHIP_INLINE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__CHIP_INLINE unsigned long long __brevll(unsigned long long x) {
  return __builtin_bitreverse64(x);
}
