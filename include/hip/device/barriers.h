// Block barriers and memory fences.
#pragma once

#include <hip/device/base.h>

__device__ void __spirv_ControlBarrier(int scope, int memoryScope, int semantics);
__device__ void __spirv_MemoryBarrier(int scope, int semantics);

// Sequentially consistent, for both shared and global memory.
static constexpr int __chip_order_all_memory = 0x10 | 0x100 | 0x200;

__CHIP_INLINE void __syncthreads() {
  __spirv_ControlBarrier(__chip_scope_block, __chip_scope_block, __chip_order_all_memory);
}

extern "C" __device__ int __syncthreads_count(int predicate);
__CHIP_INLINE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__CHIP_INLINE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

__CHIP_INLINE void __threadfence_block() {
  __spirv_MemoryBarrier(__chip_scope_block, __chip_order_all_memory);
}
__CHIP_INLINE void __threadfence() {
  __spirv_MemoryBarrier(__chip_scope_device, __chip_order_all_memory);
}
__CHIP_INLINE void __threadfence_system() {
  __spirv_MemoryBarrier(__chip_scope_system, __chip_order_all_memory);
}
