// threadIdx, blockIdx, blockDim and gridDim.
#pragma once

#include <hip/api/base.h>
#include <hip/device/base.h>
#include <hip/hip_vector_types.h>

#define __CHIP_INDEX(variable, BuiltIn)                                                   \
  __CHIP_PURE unsigned long __spirv_BuiltIn##BuiltIn(int axis);                           \
  struct __hip_builtin_##variable##_t {                                                   \
    __declspec(property(get = __x)) unsigned x;                                           \
    __declspec(property(get = __y)) unsigned y;                                           \
    __declspec(property(get = __z)) unsigned z;                                           \
    static __CHIP_INLINE unsigned __x() { return unsigned(__spirv_BuiltIn##BuiltIn(0)); } \
    static __CHIP_INLINE unsigned __y() { return unsigned(__spirv_BuiltIn##BuiltIn(1)); } \
    static __CHIP_INLINE unsigned __z() { return unsigned(__spirv_BuiltIn##BuiltIn(2)); } \
    __CHIP_INLINE operator dim3() const { return dim3(__x(), __y(), __z()); }             \
    __CHIP_INLINE operator uint3() const { return uint3(__x(), __y(), __z()); }           \
  };                                                                                      \
  static constexpr __hip_builtin_##variable##_t variable{};

__CHIP_INDEX(threadIdx, LocalInvocationId)
__CHIP_INDEX(blockIdx, WorkgroupId)
__CHIP_INDEX(blockDim, WorkgroupSize)
__CHIP_INDEX(gridDim, NumWorkgroups)
#undef __CHIP_INDEX

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)
