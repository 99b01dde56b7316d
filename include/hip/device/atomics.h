// HIP's atomic functions. All are relaxed; the suffixes _block and _system change the scope.
#pragma once

#include <hip/device/base.h>

// For SPIR-V, Clang drops the scope of its atomic built-ins. This marker hands it to the passes.
extern "C" __CHIP_PURE void* __chip_with_scope(const volatile void* address, int hipScope);

template <class T>
__host__ __CHIP_INLINE T* __chip_scoped(T* address, int hipScope) {
  return static_cast<T*>(__chip_with_scope(address, hipScope));
}

#define __CHIP_ATOMIC(operation, address, value, scope) \
  __hip_atomic_##operation(__chip_scoped(address, scope), value, __ATOMIC_RELAXED, scope)

template <int Scope, class T>
__CHIP_INLINE bool __chip_swap_if_equal(T* address, T& expected, T value) {
  return __atomic_compare_exchange(__chip_scoped(address, Scope), &expected, &value, false,
                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

// An increment, or a decrement, that wraps between 0 and `most`. The passes make atomics of these.
extern "C" __device__ unsigned __chip_atomic_wrap32(void* address, unsigned most, bool decrements,
                                                    int hipScope);
extern "C" __device__ unsigned long __chip_atomic_wrap64(void* address, unsigned long most,
                                                         bool decrements, int hipScope);

// Templates, so that a program's own take precedence: CUDA has no atomicMax for floats, say.
#define __CHIP_ATOMIC_FUNCTION \
  template <class = void>      \
  __CHIP_INLINE

#define __CHIP_ATOMIC_BUILT_IN(name, operation, T, scope)   \
  __CHIP_ATOMIC_FUNCTION T name(T* address, T value) {      \
    return __CHIP_ATOMIC(operation, address, value, scope); \
  }

#define __CHIP_ATOMIC_WRAP(name, decrements, scope)                        \
  __CHIP_ATOMIC_FUNCTION unsigned name(unsigned* address, unsigned most) { \
    return __chip_atomic_wrap32(address, most, decrements, scope);         \
  }

#define __CHIP_ATOMIC_CAS(T, suffix, scope)                                     \
  __CHIP_ATOMIC_FUNCTION T atomicCAS##suffix(T* address, T expected, T value) { \
    __chip_swap_if_equal<scope>(address, expected, value);                      \
    return expected;                                                            \
  }

#define __CHIP_NUMBER_ATOMICS(T, suffix, scope)                  \
  __CHIP_ATOMIC_BUILT_IN(atomicAdd##suffix, fetch_add, T, scope) \
  __CHIP_ATOMIC_BUILT_IN(atomicSub##suffix, fetch_sub, T, scope) \
  __CHIP_ATOMIC_BUILT_IN(atomicExch##suffix, exchange, T, scope) \
  __CHIP_ATOMIC_BUILT_IN(atomicMin##suffix, fetch_min, T, scope) \
  __CHIP_ATOMIC_BUILT_IN(atomicMax##suffix, fetch_max, T, scope) \
  __CHIP_ATOMIC_CAS(T, suffix, scope)

#define __CHIP_INTEGER_ATOMICS(T, suffix, scope)                 \
  __CHIP_NUMBER_ATOMICS(T, suffix, scope)                        \
  __CHIP_ATOMIC_BUILT_IN(atomicAnd##suffix, fetch_and, T, scope) \
  __CHIP_ATOMIC_BUILT_IN(atomicOr##suffix, fetch_or, T, scope)   \
  __CHIP_ATOMIC_BUILT_IN(atomicXor##suffix, fetch_xor, T, scope)

#define __CHIP_ATOMICS(suffix, scope)                       \
  __CHIP_INTEGER_ATOMICS(int, suffix, scope)                \
  __CHIP_INTEGER_ATOMICS(unsigned, suffix, scope)           \
  __CHIP_INTEGER_ATOMICS(long, suffix, scope)               \
  __CHIP_INTEGER_ATOMICS(unsigned long, suffix, scope)      \
  __CHIP_INTEGER_ATOMICS(long long, suffix, scope)          \
  __CHIP_INTEGER_ATOMICS(unsigned long long, suffix, scope) \
  __CHIP_NUMBER_ATOMICS(float, suffix, scope)               \
  __CHIP_NUMBER_ATOMICS(double, suffix, scope)              \
  __CHIP_ATOMIC_CAS(unsigned short, suffix, scope)          \
  __CHIP_ATOMIC_WRAP(atomicInc##suffix, false, scope)       \
  __CHIP_ATOMIC_WRAP(atomicDec##suffix, true, scope)

__CHIP_ATOMICS(_block, __HIP_MEMORY_SCOPE_WORKGROUP)
__CHIP_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT)
__CHIP_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM)

// On AMD's GPUs these choose between instructions; here each is the plain function.
#define __CHIP_ATOMIC_ALIASES(prefix, T)                                                       \
  __CHIP_INLINE T prefix##AtomicAdd(T* address, T value) { return atomicAdd(address, value); } \
  __CHIP_INLINE T prefix##AtomicMin(T* address, T value) { return atomicMin(address, value); } \
  __CHIP_INLINE T prefix##AtomicMax(T* address, T value) { return atomicMax(address, value); }
__CHIP_ATOMIC_ALIASES(safe, float)
__CHIP_ATOMIC_ALIASES(safe, double)
__CHIP_ATOMIC_ALIASES(unsafe, float)
__CHIP_ATOMIC_ALIASES(unsafe, double)
__CHIP_INLINE void atomicAddNoRet(float* address, float value) { atomicAdd(address, value); }

#undef __CHIP_ATOMIC_ALIASES
#undef __CHIP_ATOMICS
#undef __CHIP_INTEGER_ATOMICS
#undef __CHIP_NUMBER_ATOMICS
#undef __CHIP_ATOMIC_CAS
#undef __CHIP_ATOMIC_WRAP
#undef __CHIP_ATOMIC_BUILT_IN
#undef __CHIP_ATOMIC_FUNCTION
#undef __CHIP_ATOMIC

// A program's own calls of the built-ins get the marker too.
#if defined(__HIP_DEVICE_COMPILE__)
#define __hip_atomic_load(address, order, scope) \
  __hip_atomic_load(__chip_scoped(address, scope), order, scope)
#define __hip_atomic_store(address, value, order, scope) \
  __hip_atomic_store(__chip_scoped(address, scope), value, order, scope)
#define __hip_atomic_exchange(address, value, order, scope) \
  __hip_atomic_exchange(__chip_scoped(address, scope), value, order, scope)
#define __hip_atomic_fetch_add(address, value, order, scope) \
  __hip_atomic_fetch_add(__chip_scoped(address, scope), value, order, scope)
#define __hip_atomic_fetch_sub(address, value, order, scope) \
  __hip_atomic_fetch_sub(__chip_scoped(address, scope), value, order, scope)
#define __hip_atomic_fetch_and(address, value, order, scope) \
  __hip_atomic_fetch_and(__chip_scoped(address, scope), value, order, scope)
#define __hip_atomic_fetch_or(address, value, order, scope) \
  __hip_atomic_fetch_or(__chip_scoped(address, scope), value, order, scope)
#define __hip_atomic_fetch_xor(address, value, order, scope) \
  __hip_atomic_fetch_xor(__chip_scoped(address, scope), value, order, scope)
#define __hip_atomic_fetch_min(address, value, order, scope) \
  __hip_atomic_fetch_min(__chip_scoped(address, scope), value, order, scope)
#define __hip_atomic_fetch_max(address, value, order, scope) \
  __hip_atomic_fetch_max(__chip_scoped(address, scope), value, order, scope)
#define __hip_atomic_compare_exchange_weak(address, expected, value, success, failure, scope) \
  __hip_atomic_compare_exchange_weak(__chip_scoped(address, scope), expected, value, success, \
                                     failure, scope)
#define __hip_atomic_compare_exchange_strong(address, expected, value, success, failure, scope) \
  __hip_atomic_compare_exchange_strong(__chip_scoped(address, scope), expected, value, success, \
                                       failure, scope)
#endif
