// What the device headers share. They must compile as C++11.
#pragma once

#include <hip/host_defines.h>

#define __CHIP_INLINE __device__ __forceinline__
#define __CHIP_PURE __device__ __attribute__((const))

// SPIR-V's numbers for the threads that an operation concerns.
enum __chip_scope { __chip_scope_system = 0, __chip_scope_device = 1, __chip_scope_block = 2 };
