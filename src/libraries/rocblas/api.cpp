// rocBLAS's handle, settings and copies. entry_points.cmake writes the rest of its functions.
#include "libraries/rocblas/api.h"

#include <cstdlib>
#include <cstring>
#include <string>

#include "libraries/hipblas/routines/transfers.h"

namespace chip::rocblas {

rocblas_status statusOf(Failure failure) {
  switch (failure) {
    case Failure::nullHandle:
      return rocblas_status_invalid_handle;
    case Failure::invalidSize:
      return rocblas_status_invalid_size;
    case Failure::nullPointer:
      return rocblas_status_invalid_pointer;
    case Failure::notSupported:
      return rocblas_status_not_implemented;
    case Failure::outOfMemory:
      return rocblas_status_memory_error;
    case Failure::runtimeFailed:
      return rocblas_status_internal_error;
    default:
      return rocblas_status_invalid_value;
  }
}

static std::string version() {
  return std::to_string(ROCBLAS_VERSION_MAJOR) + '.' + std::to_string(ROCBLAS_VERSION_MINOR) + '.' +
         std::to_string(ROCBLAS_VERSION_PATCH);
}

}  // namespace chip::rocblas

using namespace chip::rocblas;

// Each kernel is built when it is first launched, so there is nothing to load in advance.
void rocblas_initialize() {}

void rocblas_abort() { std::abort(); }

rocblas_status rocblas_create_handle(rocblas_handle* handle) {
  return statusAfter(statusOf, [&] { createHandle(handle); });
}

rocblas_status rocblas_destroy_handle(rocblas_handle handle) {
  return statusAfter(statusOf, [&] { delete &Handle::of(handle); });
}

rocblas_status rocblas_set_stream(rocblas_handle handle, hipStream_t stream) {
  return statusAfter(statusOf, [&] { Handle::of(handle).stream = stream; });
}

rocblas_status rocblas_get_stream(rocblas_handle handle, hipStream_t* stream) {
  return statusAfter(statusOf, [&] { report(stream, Handle::of(handle).stream); });
}

rocblas_status rocblas_set_pointer_mode(rocblas_handle handle, rocblas_pointer_mode mode) {
  return statusAfter(statusOf, [&] { Handle::of(handle).scalarsAreOnDevice = isSet(mode); });
}

rocblas_status rocblas_get_pointer_mode(rocblas_handle handle, rocblas_pointer_mode* mode) {
  return statusAfter(statusOf, [&] { report(mode, Handle::of(handle).scalarsAreOnDevice); });
}

rocblas_status rocblas_set_atomics_mode(rocblas_handle handle, rocblas_atomics_mode mode) {
  return statusAfter(statusOf, [&] { Handle::of(handle).allowsAtomics = isSet(mode); });
}

rocblas_status rocblas_get_atomics_mode(rocblas_handle handle, rocblas_atomics_mode* mode) {
  return statusAfter(statusOf, [&] { report(mode, Handle::of(handle).allowsAtomics); });
}

rocblas_status rocblas_set_math_mode(rocblas_handle handle, rocblas_math_mode mode) {
  return statusAfter(statusOf, [&] { Handle::of(handle).mathMode = isSet(mode); });
}

rocblas_status rocblas_get_math_mode(rocblas_handle handle, rocblas_math_mode* mode) {
  return statusAfter(statusOf, [&] { report(mode, Handle::of(handle).mathMode); });
}

rocblas_pointer_mode rocblas_pointer_to_mode(void* pointer) {
  hipPointerAttribute_t attributes;
  const bool isOnDevice = hipPointerGetAttributes(&attributes, pointer) == hipSuccess &&
                          attributes.type == hipMemoryTypeDevice;
  return isOnDevice ? rocblas_pointer_mode_device : rocblas_pointer_mode_host;
}

// A handle always finds its own scratch memory.
bool rocblas_is_managing_device_memory(rocblas_handle handle) { return handle != nullptr; }
bool rocblas_is_user_managing_device_memory(rocblas_handle) { return false; }
bool rocblas_is_device_memory_size_query(rocblas_handle) { return false; }

rocblas_status rocblas_set_vector(int n, int size, const void* from, int fromStep, void* to,
                                  int toStep) {
  return statusAfter(statusOf, [&] { transferVector(n, size, from, fromStep, to, toStep); });
}

rocblas_status rocblas_get_vector(int n, int size, const void* from, int fromStep, void* to,
                                  int toStep) {
  return statusAfter(statusOf, [&] { transferVector(n, size, from, fromStep, to, toStep); });
}

rocblas_status rocblas_set_vector_async(int n, int size, const void* from, int fromStep, void* to,
                                        int toStep, hipStream_t stream) {
  return statusAfter(statusOf,
                     [&] { transferVector(n, size, from, fromStep, to, toStep, stream); });
}

rocblas_status rocblas_get_vector_async(int n, int size, const void* from, int fromStep, void* to,
                                        int toStep, hipStream_t stream) {
  return statusAfter(statusOf,
                     [&] { transferVector(n, size, from, fromStep, to, toStep, stream); });
}

rocblas_status rocblas_set_matrix(int rows, int columns, int size, const void* from, int fromStep,
                                  void* to, int toStep) {
  return statusAfter(statusOf,
                     [&] { transferMatrix(rows, columns, size, from, fromStep, to, toStep); });
}

rocblas_status rocblas_get_matrix(int rows, int columns, int size, const void* from, int fromStep,
                                  void* to, int toStep) {
  return statusAfter(statusOf,
                     [&] { transferMatrix(rows, columns, size, from, fromStep, to, toStep); });
}

rocblas_status rocblas_set_matrix_async(int rows, int columns, int size, const void* from,
                                        int fromStep, void* to, int toStep, hipStream_t stream) {
  return statusAfter(
      statusOf, [&] { transferMatrix(rows, columns, size, from, fromStep, to, toStep, stream); });
}

rocblas_status rocblas_get_matrix_async(int rows, int columns, int size, const void* from,
                                        int fromStep, void* to, int toStep, hipStream_t stream) {
  return statusAfter(
      statusOf, [&] { transferMatrix(rows, columns, size, from, fromStep, to, toStep, stream); });
}

rocblas_status rocblas_get_version_string_size(size_t* size) {
  return statusAfter(statusOf, [&] { report(size, version().size() + 1); });
}

rocblas_status rocblas_get_version_string(char* text, size_t size) {
  return statusAfter(statusOf, [&] {
    const std::string ours = version();
    require(text, Failure::nullPointer);
    require(size > ours.size(), Failure::invalidSize);
    std::memcpy(text, ours.c_str(), ours.size() + 1);
  });
}

const char* rocblas_status_to_string(rocblas_status status) {
#define NAME(suffix)            \
  case rocblas_status_##suffix: \
    return "rocblas_status_" #suffix
  switch (status) {
    NAME(success);
    NAME(invalid_handle);
    NAME(not_implemented);
    NAME(invalid_pointer);
    NAME(invalid_size);
    NAME(memory_error);
    NAME(internal_error);
    NAME(perf_degraded);
    NAME(size_query_mismatch);
    NAME(size_increased);
    NAME(size_unchanged);
    NAME(invalid_value);
    NAME(continue);
    NAME(check_numerics_fail);
    NAME(excluded_from_build);
    NAME(arch_mismatch);
  }
#undef NAME
  return "<undefined rocblas_status value>";
}
