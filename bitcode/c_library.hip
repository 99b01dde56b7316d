// Functions of the C library that programs call, or that LLVM makes calls to.
#include <hip/device/c_library.h>

using Size = __SIZE_TYPE__;

extern "C" {

__device__ void* memcpy(void* to, const void* from, Size bytes) {
  return __builtin_memcpy(to, from, bytes);
}

__device__ void* memmove(void* to, const void* from, Size bytes) {
  return __builtin_memmove(to, from, bytes);
}

__device__ void* memset(void* to, int value, Size bytes) {
  return __builtin_memset(to, value, bytes);
}

__device__ int abs(int value) { return __builtin_elementwise_abs(value); }
__device__ long labs(long value) { return __builtin_elementwise_abs(value); }
__device__ long long llabs(long long value) { return __builtin_elementwise_abs(value); }

// The passes make the thread report the failure and return. The first text is a printf format
// for the others; see __chip_report_failure.
__device__ __attribute__((noreturn)) void __chip_fail(const char* format, const char* file,
                                                      unsigned line, const char* function,
                                                      const char* assertion);

__device__ void __assert_fail(const char* assertion, const char* file, unsigned line,
                              const char* function) {
  __chip_fail("%s:%u: %s: Assertion `%s' failed in block (%u,%u,%u), thread (%u,%u,%u).\n", file,
              line, function, assertion);
}

__device__ __attribute__((noreturn)) void __chip_abort(const char* reason, const char* file,
                                                       unsigned line, const char* function) {
  __chip_fail("%s:%u: %s: %s in block (%u,%u,%u), thread (%u,%u,%u).\n", file, line, function,
              reason);
}

}  // extern "C"
