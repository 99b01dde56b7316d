// __hip_bfloat16 and __hip_bfloat162: the upper halves of floats, for host and device code.
#pragma once

#include <hip/narrow/format.h>

struct __hip_bfloat16_raw {
  unsigned short x;
};

struct alignas(4) __hip_bfloat162_raw {
  unsigned short x, y;
};

#define __HIP_T __hip_bfloat16
#define __HIP_T2 __hip_bfloat162
#define __HIP_RAW __hip_bfloat16_raw
#define __HIP_RAW2 __hip_bfloat162_raw
#define __HIP_FORMAT __hip_bfloat16_format
#define __HIP_NAMED(before, after) before##bfloat16##after
#define __HIP_CONVERSION
#define __HIP_HAS_OPERATORS 1
#include <hip/narrow/family.h>

__HIP_NARROW __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 x) { return {x, x}; }

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
