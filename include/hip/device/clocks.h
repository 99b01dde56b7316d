// Counters of time. docs/math.md says what each driver counts.
#pragma once

#include <hip/device/base.h>

__CHIP_INLINE long long clock64() { return __builtin_readcyclecounter(); }
__CHIP_INLINE long long wall_clock64() { return __builtin_readsteadycounter(); }
__CHIP_INLINE long long __clock64() { return clock64(); }
__CHIP_INLINE long long __clock() { return clock64(); }
__CHIP_INLINE long clock() { return clock64(); }
