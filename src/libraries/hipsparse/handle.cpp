// The handle, and what the library says about itself.
#include "handle.h"

#include <cstdlib>
#include <string_view>

using namespace chip::hipsparse;

namespace {

struct StatusText {
  const char* name;
  const char* meaning;
};

StatusText textOf(hipsparseStatus_t status) {
#define STATUS(name, meaning)   \
  case HIPSPARSE_STATUS_##name: \
    return { "HIPSPARSE_STATUS_" #name, meaning }
  switch (status) {
    STATUS(SUCCESS, "success");
    STATUS(NOT_INITIALIZED, "the library is not initialised");
    STATUS(ALLOC_FAILED, "out of memory");
    STATUS(INVALID_VALUE, "an argument is invalid");
    STATUS(ARCH_MISMATCH, "the device lacks a feature");
    STATUS(MAPPING_ERROR, "device memory could not be accessed");
    STATUS(EXECUTION_FAILED, "a kernel could not be run");
    STATUS(INTERNAL_ERROR, "internal error");
    STATUS(MATRIX_TYPE_NOT_SUPPORTED, "the type of matrix is not supported");
    STATUS(ZERO_PIVOT, "a pivot is zero");
    STATUS(NOT_SUPPORTED, "not supported");
    STATUS(INSUFFICIENT_RESOURCES, "insufficient resources");
  }
#undef STATUS
  return {"unknown status", "unknown status"};
}

}  // namespace

const char* hipsparseGetErrorName(hipsparseStatus_t status) { return textOf(status).name; }

const char* hipsparseGetErrorString(hipsparseStatus_t status) { return textOf(status).meaning; }

hipsparseStatus_t hipsparseCreate(hipsparseHandle_t* handle) {
  return call([&] {
    require(handle);
    int device;
    hipDeviceProp_t properties;
    require(hipGetDevice(&device) == hipSuccess &&
                hipGetDeviceProperties(&properties, device) == hipSuccess,
            HIPSPARSE_STATUS_NOT_INITIALIZED);
    const char* method = std::getenv("CHIP_SPMV");
    const bool isCpu = properties.pageableMemoryAccessUsesHostPageTables;
    *handle = new Handle{
        .hasDoubles = properties.arch.hasDoubles != 0,
        .prefersWholeRows = isCpu && !(method && method == std::string_view("balanced"))};
  });
}

hipsparseStatus_t hipsparseDestroy(hipsparseHandle_t handle) {
  return call([&] { delete &handleOf(handle); });
}

hipsparseStatus_t hipsparseGetVersion(hipsparseHandle_t handle, int* version) {
  return call([&] {
    require(handle);
    store(version,
          hipsparseVersionMajor * 100000 + hipsparseVersionMinor * 100 + hipsparseVersionPatch);
  });
}

hipsparseStatus_t hipsparseSetStream(hipsparseHandle_t handle, hipStream_t stream) {
  return call([&] { handleOf(handle).stream = stream; });
}

hipsparseStatus_t hipsparseGetStream(hipsparseHandle_t handle, hipStream_t* stream) {
  return call([&] { store(stream, handleOf(handle).stream); });
}

hipsparseStatus_t hipsparseSetPointerMode(hipsparseHandle_t handle, hipsparsePointerMode_t mode) {
  return call([&] {
    requireWithin(mode, HIPSPARSE_POINTER_MODE_HOST, HIPSPARSE_POINTER_MODE_DEVICE);
    handleOf(handle).pointerMode = mode;
  });
}

hipsparseStatus_t hipsparseGetPointerMode(hipsparseHandle_t handle, hipsparsePointerMode_t* mode) {
  return call([&] { store(mode, handleOf(handle).pointerMode); });
}
