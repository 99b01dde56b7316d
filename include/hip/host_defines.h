/* HIP's function and variable qualifiers. They mean nothing to a plain C or C++ compiler. */
#pragma once

#if !defined(__HIP_PLATFORM_SPIRV__)
#define __HIP_PLATFORM_SPIRV__ 1
#endif

#if defined(__HIP__)

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __managed__ __attribute__((managed))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

#if defined(__HIP_DEVICE_COMPILE__)
/* For SPIR-V, Clang puts a calling convention in a kernel's type, so that it would not convert to
   a plain function pointer. Naming one that the target lacks gives the plain type back. */
#pragma clang diagnostic ignored "-Wignored-attributes"
#define __global__ __attribute__((global, fastcall))
/* Clang leaves no trace of these two in device code, so the passes read annotations. */
#define __constant__ __attribute__((constant, annotate("chip.constant")))
#define __launch_bounds__(...) __attribute__((annotate("chip.launch_bounds", __VA_ARGS__)))
#else
#define __global__ __attribute__((global))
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
