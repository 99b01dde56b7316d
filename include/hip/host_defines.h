/* HIP's function and variable qualifiers. They mean nothing to a plain C or C++ compiler. */
#pragma once

#if !defined(__HIP_PLATFORM_SPIRV__)
#define __HIP_PLATFORM_SPIRV__ 1
#endif

#if defined(__HIP__)

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __managed__ __attribute__((managed))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

/* For SPIR-V, Clang leaves no trace of either attribute in device code; the passes read these. */
#if defined(__HIP_DEVICE_COMPILE__)
#define __constant__ __attribute__((constant, annotate("chip.constant")))
#define __launch_bounds__(...) __attribute__((annotate("chip.launch_bounds", __VA_ARGS__)))
#else
#define __constant__ __attribute__((constant))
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
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...)

#endif
