// AMD's built-ins for fences, barriers, waits and atomics.
#pragma once

#include <hip/device/atomics.h>
#include <hip/device/barriers.h>
#include <hip/device/clocks.h>
#include <hip/device/warp.h>

// A scope is "" for the system, "agent", "workgroup", "wavefront" or "singlethread", and may end in
// "one-as".
__CHIP_INLINE bool __chip_is_system_scope(const char* scope) {
  return !scope[0] || scope[0] == 'o';
}

// On AMD's chips a "workgroup" fence also orders the accesses that bypass the caches, and rocPRIM's
// look-back counts on that between blocks. So it acts on the whole device.
template <class... AddressSpaces>
__CHIP_INLINE void __builtin_amdgcn_fence(unsigned, const char* scope, AddressSpaces...) {
  if (__chip_is_system_scope(scope))
    __threadfence_system();
  else if (scope[0] == 'a' || scope[1] == 'o')
    __threadfence();
  else if (scope[0] == 'w')
    __threadfence_block();
}

// A wait for vector memory orders global accesses. With that counter at its most, only shared
// memory is waited for.
__CHIP_INLINE void __builtin_amdgcn_s_waitcnt(int counters) {
#if defined(__GFX11__) || defined(__GFX12__)
  const int vectorCounter = 0xfc00;
#else
  const int vectorCounter = 0xf;
#endif
  if ((counters & vectorCounter) == vectorCounter)
    __threadfence_block();
  else
    __threadfence();
}

__CHIP_INLINE void __builtin_amdgcn_s_barrier() { __syncthreads(); }
// The vote waits for lanes that are spinning, which a barrier without a mask need not.
__CHIP_INLINE void __builtin_amdgcn_wave_barrier() {
  __chip_ballot_v1(0, 0);
  __chip_lanes(0).sync();
}
__CHIP_INLINE void __builtin_amdgcn_buffer_wbinvl1() { __threadfence(); }
__CHIP_INLINE void __builtin_amdgcn_buffer_wbinvl1_vol() { __threadfence(); }

// Hints for AMD's schedulers. A sleep is of "up to" so many cycles, which allows none.
__CHIP_INLINE void __builtin_amdgcn_s_sleep(int) {}
__CHIP_INLINE void __builtin_amdgcn_s_setprio(short) {}
__CHIP_INLINE void __builtin_amdgcn_sched_barrier(int) {}
__CHIP_INLINE void __builtin_amdgcn_sched_group_barrier(int, int, int) {}
__CHIP_INLINE void __builtin_amdgcn_iglp_opt(int) {}

__CHIP_INLINE unsigned long __builtin_amdgcn_s_memtime() { return clock64(); }
__CHIP_INLINE unsigned long __builtin_amdgcn_s_memrealtime() { return wall_clock64(); }

#define __CHIP_WRAPPING_ATOMIC(name, bits, T, decrements)                                   \
  template <int = 0>                                                                        \
  __CHIP_INLINE T __builtin_amdgcn_atomic_##name##bits(volatile T* address, T most,         \
                                                       unsigned order, const char* scope) { \
    T* plain = const_cast<T*>(address);                                                     \
    if (order >= __ATOMIC_RELEASE) __builtin_amdgcn_fence(order, scope);                    \
    const T old =                                                                           \
        __chip_is_system_scope(scope)                                                       \
            ? __chip_atomic_wrap##bits(plain, most, decrements, __HIP_MEMORY_SCOPE_SYSTEM)  \
            : __chip_atomic_wrap##bits(plain, most, decrements, __HIP_MEMORY_SCOPE_AGENT);  \
    if (order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE)                             \
      __builtin_amdgcn_fence(order, scope);                                                 \
    return old;                                                                             \
  }
#define __CHIP_WRAPPING_ATOMICS(bits, T)      \
  __CHIP_WRAPPING_ATOMIC(inc, bits, T, false) \
  __CHIP_WRAPPING_ATOMIC(dec, bits, T, true)
__CHIP_WRAPPING_ATOMICS(32, unsigned)
__CHIP_WRAPPING_ATOMICS(64, unsigned long)
__CHIP_WRAPPING_ATOMICS(64, unsigned long long)
#undef __CHIP_WRAPPING_ATOMICS
#undef __CHIP_WRAPPING_ATOMIC

#define __CHIP_FLOAT_ATOMIC(name, T)                             \
  template <int = 0>                                             \
  __CHIP_INLINE T __builtin_amdgcn_##name(T* address, T value) { \
    return atomicAdd(address, value);                            \
  }
__CHIP_FLOAT_ATOMIC(global_atomic_fadd_f32, float)
__CHIP_FLOAT_ATOMIC(global_atomic_fadd_f64, double)
__CHIP_FLOAT_ATOMIC(flat_atomic_fadd_f32, float)
__CHIP_FLOAT_ATOMIC(flat_atomic_fadd_f64, double)
#undef __CHIP_FLOAT_ATOMIC
