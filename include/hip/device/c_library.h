// The parts of the C library, and operator new, that device code may call.
#pragma once

#include <hip/device/base.h>

// Its own name keeps LLVM from turning a printf into a puts.
#if defined(__HIP_DEVICE_COMPILE__)
#define __CHIP_DEVICE_NAME(name) __asm__(name)
#else
#define __CHIP_DEVICE_NAME(name)
#endif

extern "C" {
#if defined(__CHIP_AMD_TARGET)
__device__ int printf(const char* format, ...) __CHIP_DEVICE_NAME("__chip_amd_printf");
#else
__device__ int printf(const char* format, ...) __CHIP_DEVICE_NAME("__chip_printf");
#endif

__device__ void* malloc(__SIZE_TYPE__ bytes) __CHIP_DEVICE_NAME("__chip_malloc");
__device__ void free(void* allocation) __CHIP_DEVICE_NAME("__chip_free");

__device__ void* memcpy(void* to, const void* from, __SIZE_TYPE__ bytes);
__device__ void* memmove(void* to, const void* from, __SIZE_TYPE__ bytes);
__device__ void* memset(void* to, int value, __SIZE_TYPE__ bytes);

// std::char_traits<wchar_t> names these. For char it uses built-ins, so those are left undeclared,
// as in CUDA, for the many programs that define their own.
__device__ __SIZE_TYPE__ wcslen(const wchar_t* text);
__device__ wchar_t* wmemchr(const wchar_t* text, wchar_t wanted, __SIZE_TYPE__ count);
__device__ int wmemcmp(const wchar_t* a, const wchar_t* b, __SIZE_TYPE__ count);
__device__ wchar_t* wmemcpy(wchar_t* to, const wchar_t* from, __SIZE_TYPE__ count);
__device__ wchar_t* wmemmove(wchar_t* to, const wchar_t* from, __SIZE_TYPE__ count);
__device__ wchar_t* wmemset(wchar_t* to, wchar_t value, __SIZE_TYPE__ count);

__CHIP_PURE int abs(int value);
__CHIP_PURE long labs(long value);
__CHIP_PURE long long llabs(long long value);

__device__ __attribute__((noreturn)) void abort();
__device__ __attribute__((noreturn)) void __assert_fail(const char* assertion, const char* file,
                                                        unsigned line, const char* function);
}

__CHIP_INLINE __attribute__((noreturn)) void __trap() { __builtin_trap(); }

__device__ void* operator new(__SIZE_TYPE__ bytes) __CHIP_DEVICE_NAME("__chip_malloc");
__device__ void* operator new[](__SIZE_TYPE__ bytes) __CHIP_DEVICE_NAME("__chip_malloc");
__device__ void operator delete(void* object) noexcept __CHIP_DEVICE_NAME("__chip_free");
__device__ void operator delete[](void* objects) noexcept __CHIP_DEVICE_NAME("__chip_free");
__device__ void operator delete(void* object, __SIZE_TYPE__) noexcept
    __CHIP_DEVICE_NAME("__chip_free_sized");
__device__ void operator delete[](void* objects, __SIZE_TYPE__) noexcept
    __CHIP_DEVICE_NAME("__chip_free_sized");

__CHIP_INLINE void* operator new(__SIZE_TYPE__, void* place) noexcept { return place; }
__CHIP_INLINE void* operator new[](__SIZE_TYPE__, void* place) noexcept { return place; }
__CHIP_INLINE void operator delete(void*, void*) noexcept {}
__CHIP_INLINE void operator delete[](void*, void*) noexcept {}
