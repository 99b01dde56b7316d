// What a hiprtc program sees without including anything.
#pragma once
#pragma clang system_header

#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_math_constants.h>
#include <hip/hip_runtime.h>
#include <hip/library_types.h>

#include <type_traits>

namespace __hip_internal {
using namespace std;
}

// Such programs often define these two themselves, as AMD's hiprtc does and unlike the C library.
typedef long long __hip_int64_t;
typedef unsigned long long __hip_uint64_t;
#define int64_t __hip_int64_t
#define uint64_t __hip_uint64_t

#if __HIPRTC_PTRDIFF_T_IS_LONG_LONG__
#define ptrdiff_t __hip_int64_t
#endif

namespace std {
using ::int32_t;
using ::int64_t;
using ::uint32_t;
using ::uint64_t;
}  // namespace std
