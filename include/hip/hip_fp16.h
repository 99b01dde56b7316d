/* __half and __half2: IEEE 754's 16-bit numbers, for host and device code. */
#pragma once

#if defined(__HIP__)
typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));
#endif

typedef struct __half_raw {
#if defined(__HIP__)
  union {
    unsigned short x;
    _Float16 data;
  };
#else
  unsigned short x;
#endif
} __half_raw;

typedef struct __attribute__((aligned(4))) __half2_raw {
#if defined(__HIP__)
  __extension__ union {
    struct {
      __half_raw x, y;
    };
    _Float16_2 data;
  };
#else
  __half_raw x, y;
#endif
} __half2_raw;

#if defined(__cplusplus)

#include <hip/narrow/format.h>

#define __HIP_T __half
#define __HIP_T2 __half2
#define __HIP_RAW __half_raw
#define __HIP_RAW2 __half2_raw
#if defined(__HIP__)
#define __HIP_NATIVE2 _Float16_2
#endif
#define __HIP_FORMAT __hip_half_format
#define __HIP_NAMED(before, after) before##half##after
#if defined(__HIP_NO_HALF_CONVERSIONS__)
#define __HIP_CONVERSION explicit
#else
#define __HIP_CONVERSION
#endif
#if defined(__HIP_NO_HALF_OPERATORS__)
#define __HIP_HAS_OPERATORS 0
#else
#define __HIP_HAS_OPERATORS 1
#endif
#include <hip/narrow/family.h>

using half = __half;
using half2 = __half2;

__HIP_NARROW __half2 __half2half2(__half x) { return {x, x}; }

#if defined(__HIP__)
__CHIP_INLINE float amd_mixed_dot(__half2 a, __half2 b, float sum, bool saturate) {
  const float total = fmaf(float(a.x), float(b.x), fmaf(float(a.y), float(b.y), sum));
  return saturate ? __saturatef(total) : total;
}
#endif

#define HIPRT_ZERO_FP16 __ushort_as_half(0x0000)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)

#endif
