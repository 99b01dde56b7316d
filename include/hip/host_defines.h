/* HIP's function and variable qualifiers. They mean nothing to a plain C or C++ compiler. */
#pragma once

#include <hip/hip_common.h>

/* AMD's include guard. Libraries that miss it define the qualifiers as nothing. */
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

#if defined(__HIP__)

#define __host__ __attribute__((__host__))
#define __device__ __attribute__((__device__))
#define __shared__ __attribute__((__shared__))
#define __managed__ __attribute__((__managed__))
#define __forceinline__ inline __attribute__((__always_inline__))
#define __align__(bytes) __attribute__((__aligned__(bytes)))

#if defined(__HIP_DEVICE_COMPILE__)
/* For SPIR-V, Clang puts a calling convention in a kernel's type, so that it would not convert to
   a plain function pointer. Naming one that the target lacks gives the plain type back. */
#pragma clang diagnostic ignored "-Wignored-attributes"
#if __CHIP_WARP_SIZE == 64
#define __global__ __attribute__((__global__, __fastcall__, __annotate__("chip.wave64")))
#else
#define __global__ __attribute__((__global__, __fastcall__))
#endif
/* Clang leaves no trace of these two in device code, so the passes read annotations. */
#define __constant__ __attribute__((__constant__, __annotate__("chip.constant")))
#define __launch_bounds__(...) \
  __attribute__((__annotate__("chip.launch_bounds", __chip_first_bound(__VA_ARGS__))))
/* Makes a plain number of any constant expression, such as a member of a temporary. */
__host__ __device__ constexpr long __chip_first_bound(long threads, long = 0, long = 0) {
  return threads;
}
#else
#define __global__ __attribute__((__global__))
#define __constant__ __attribute__((__constant__))
#define __launch_bounds__(...)
#endif

#else

#define __host__
#define __device__
#define __global__
#define __shared__
#define __managed__
#define __constant__
#define __forceinline__ inline
#define __align__(bytes) __attribute__((__aligned__(bytes)))
#define __launch_bounds__(...)

#endif
