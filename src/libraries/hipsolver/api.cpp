// hipSOLVER's handle and settings. entry_points.cmake writes the rest of its functions.
#include "libraries/hipsolver/api.h"

namespace chip::hipsolver {

hipsolverStatus_t statusOf(Failure failure) {
  switch (failure) {
    case Failure::nullHandle:
      return HIPSOLVER_STATUS_NOT_INITIALIZED;
    case Failure::invalidEnum:
      return HIPSOLVER_STATUS_INVALID_ENUM;
    case Failure::notSupported:
      return HIPSOLVER_STATUS_NOT_SUPPORTED;
    case Failure::outOfMemory:
      return HIPSOLVER_STATUS_ALLOC_FAILED;
    case Failure::runtimeFailed:
      return HIPSOLVER_STATUS_EXECUTION_FAILED;
    default:
      return HIPSOLVER_STATUS_INVALID_VALUE;
  }
}

}  // namespace chip::hipsolver

using namespace chip::hipsolver;

hipsolverStatus_t hipsolverCreate(hipsolverHandle_t* handle) {
  if (!handle) return HIPSOLVER_STATUS_HANDLE_IS_NULLPTR;
  return statusAfter(statusOf, [&] { createHandle(handle); });
}

hipsolverStatus_t hipsolverDestroy(hipsolverHandle_t handle) {
  return statusAfter(statusOf, [&] { delete &Handle::of(handle); });
}

hipsolverStatus_t hipsolverSetStream(hipsolverHandle_t handle, hipStream_t stream) {
  return statusAfter(statusOf, [&] { Handle::of(handle).stream = stream; });
}

hipsolverStatus_t hipsolverGetStream(hipsolverHandle_t handle, hipStream_t* stream) {
  return statusAfter(statusOf, [&] { report(stream, Handle::of(handle).stream); });
}

hipsolverStatus_t hipsolverSetDeterministicMode(hipsolverHandle_t handle,
                                                hipsolverDeterministicMode_t mode) {
  return statusAfter(statusOf, [&] {
    Handle::of(handle).allowsAtomics = isSet(mode - HIPSOLVER_DETERMINISTIC_RESULTS);
  });
}

hipsolverStatus_t hipsolverGetDeterministicMode(hipsolverHandle_t handle,
                                                hipsolverDeterministicMode_t* mode) {
  return statusAfter(statusOf, [&] {
    report(mode, HIPSOLVER_DETERMINISTIC_RESULTS + Handle::of(handle).allowsAtomics);
  });
}

hipsolverStatus_t hipsolverDnCreate(hipsolverHandle_t* handle) { return hipsolverCreate(handle); }

hipsolverStatus_t hipsolverDnDestroy(hipsolverHandle_t handle) { return hipsolverDestroy(handle); }

hipsolverStatus_t hipsolverDnSetStream(hipsolverHandle_t handle, hipStream_t stream) {
  return hipsolverSetStream(handle, stream);
}

hipsolverStatus_t hipsolverDnGetStream(hipsolverHandle_t handle, hipStream_t* stream) {
  return hipsolverGetStream(handle, stream);
}

hipsolverStatus_t hipsolverDnSetDeterministicMode(hipsolverHandle_t handle,
                                                  hipsolverDeterministicMode_t mode) {
  return hipsolverSetDeterministicMode(handle, mode);
}

hipsolverStatus_t hipsolverDnGetDeterministicMode(hipsolverHandle_t handle,
                                                  hipsolverDeterministicMode_t* mode) {
  return hipsolverGetDeterministicMode(handle, mode);
}
