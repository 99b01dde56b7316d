/* All of HIP: the host API and, for a HIP compiler, the kernel language. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#include <hip/library_types.h>
#include <hip/spirv_fixups.h>

/* Programs count on HIP's header to include these. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
/* Code that is written for AMD's platform alone also counts on these, which are slow to parse. */
#if defined(__HIP_PLATFORM_AMD__) && defined(__cplusplus) && !defined(__HIPCC_RTC__)
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <utility>
#endif

#if defined(__HIP_DEVICE_COMPILE__)
/* Stock Clang gives device code a long double of 8 bytes, and miscompiles shuffles of unset values.
 */
static_assert(sizeof(long double) == 16,
              "device code needs CHIP's plugin: compile with hipcc, or give Clang the option "
              "-fplugin=ROOT/lib/chip/frontend.so, where ROOT is what `hipconfig --path` prints");
#endif

#if defined(__HIP__)
#include <hip/device/amd_builtins.h>
#include <hip/device/atomics.h>
#include <hip/device/barriers.h>
#include <hip/device/bit_casts.h>
#include <hip/device/cache_hints.h>
#include <hip/device/features.h>
#include <hip/device/indices.h>
#include <hip/device/integer_intrinsics.h>
#include <hip/device/launch.h>
#include <hip/device/math_overloads.h>
#include <hip/device/rounded_math.h>
#include <hip/device/surfaces.h>
#include <hip/device/textures.h>
#include <hip/device/warp.h>
#endif
