// Failures are thrown as rocRAND's statuses, and become results at the API.
#pragma once

#include <rocrand/rocrand.h>

#include <new>

namespace chip::rand {

// rocRAND has no status for it, and gives this one for what a generator cannot do.
constexpr rocrand_status kNotSupported = ROCRAND_STATUS_TYPE_ERROR;

inline void require(bool condition, rocrand_status failure = ROCRAND_STATUS_OUT_OF_RANGE) {
  if (!condition) throw failure;
}

inline void check(hipError_t error) { require(error == hipSuccess, ROCRAND_STATUS_LAUNCH_FAILURE); }

rocrand_status statusOf(auto action) try {
  action();
  return ROCRAND_STATUS_SUCCESS;
} catch (rocrand_status failure) {
  return failure;
} catch (const std::bad_alloc&) {
  return ROCRAND_STATUS_ALLOCATION_FAILED;
}

}  // namespace chip::rand
