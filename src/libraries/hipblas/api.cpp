// hipBLAS's handle, settings and copies. entry_points.cmake writes the rest of its functions.
#include "libraries/hipblas/api.h"

#include "libraries/hipblas/routines/transfers.h"

namespace chip::hipblas {

hipblasStatus_t statusOf(Failure failure) {
  switch (failure) {
    case Failure::nullHandle:
      return HIPBLAS_STATUS_NOT_INITIALIZED;
    case Failure::invalidEnum:
      return HIPBLAS_STATUS_INVALID_ENUM;
    case Failure::notSupported:
      return HIPBLAS_STATUS_NOT_SUPPORTED;
    case Failure::outOfMemory:
      return HIPBLAS_STATUS_ALLOC_FAILED;
    case Failure::runtimeFailed:
      return HIPBLAS_STATUS_EXECUTION_FAILED;
    default:
      return HIPBLAS_STATUS_INVALID_VALUE;
  }
}

Type typeOf(hipDataType type) {
  switch (type) {
    case HIP_R_8I:
      return Type::i8;
    case HIP_R_32I:
      return Type::i32;
    case HIP_R_16F:
      return Type::f16;
    case HIP_R_16BF:
      return Type::bf16;
    case HIP_R_32F:
      return Type::f32;
    case HIP_R_64F:
      return Type::f64;
    case HIP_C_32F:
      return Type::c32;
    case HIP_C_64F:
      return Type::c64;
    case HIP_R_8F_E4M3_FNUZ:
    case HIP_R_8F_E5M2_FNUZ:
      return Type::other;
    default:
      return type <= HIP_R_8F_E5M2 ? Type::other : Type::none;
  }
}

Type typeOf(hipblasComputeType_t type) {
  if (type <= HIPBLAS_COMPUTE_16F_PEDANTIC) return Type::f16;
  if (type <= HIPBLAS_COMPUTE_32F_FAST_TF32) return Type::f32;
  if (type <= HIPBLAS_COMPUTE_64F_PEDANTIC) return Type::f64;
  return type <= HIPBLAS_COMPUTE_32I_PEDANTIC ? Type::i32 : Type::other;
}

}  // namespace chip::hipblas

using namespace chip::hipblas;

hipblasStatus_t hipblasCreate(hipblasHandle_t* handle) {
  if (!handle) return HIPBLAS_STATUS_HANDLE_IS_NULLPTR;
  return statusAfter(statusOf, [&] { createHandle(handle); });
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t handle) {
  return statusAfter(statusOf, [&] { delete &Handle::of(handle); });
}

hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream) {
  return statusAfter(statusOf, [&] { Handle::of(handle).stream = stream; });
}

hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t* stream) {
  return statusAfter(statusOf, [&] { report(stream, Handle::of(handle).stream); });
}

hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode) {
  return statusAfter(statusOf, [&] { Handle::of(handle).scalarsAreOnDevice = isSet(mode); });
}

hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t* mode) {
  return statusAfter(statusOf, [&] { report(mode, Handle::of(handle).scalarsAreOnDevice); });
}

hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode) {
  return statusAfter(statusOf, [&] { Handle::of(handle).allowsAtomics = isSet(mode); });
}

hipblasStatus_t hipblasGetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t* mode) {
  return statusAfter(statusOf, [&] { report(mode, Handle::of(handle).allowsAtomics); });
}

hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode) {
  return statusAfter(statusOf, [&] {
    require(mode <= HIPBLAS_TENSOR_OP_MATH, Failure::invalidEnum);
    Handle::of(handle).mathMode = mode;
  });
}

hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t* mode) {
  return statusAfter(statusOf, [&] { report(mode, Handle::of(handle).mathMode); });
}

hipblasStatus_t hipblasSetVector(int n, int size, const void* from, int fromStep, void* to,
                                 int toStep) {
  return statusAfter(statusOf, [&] { transferVector(n, size, from, fromStep, to, toStep); });
}

hipblasStatus_t hipblasGetVector(int n, int size, const void* from, int fromStep, void* to,
                                 int toStep) {
  return statusAfter(statusOf, [&] { transferVector(n, size, from, fromStep, to, toStep); });
}

hipblasStatus_t hipblasSetVectorAsync(int n, int size, const void* from, int fromStep, void* to,
                                      int toStep, hipStream_t stream) {
  return statusAfter(statusOf,
                     [&] { transferVector(n, size, from, fromStep, to, toStep, stream); });
}

hipblasStatus_t hipblasGetVectorAsync(int n, int size, const void* from, int fromStep, void* to,
                                      int toStep, hipStream_t stream) {
  return statusAfter(statusOf,
                     [&] { transferVector(n, size, from, fromStep, to, toStep, stream); });
}

hipblasStatus_t hipblasSetMatrix(int rows, int columns, int size, const void* from, int fromStep,
                                 void* to, int toStep) {
  return statusAfter(statusOf,
                     [&] { transferMatrix(rows, columns, size, from, fromStep, to, toStep); });
}

hipblasStatus_t hipblasGetMatrix(int rows, int columns, int size, const void* from, int fromStep,
                                 void* to, int toStep) {
  return statusAfter(statusOf,
                     [&] { transferMatrix(rows, columns, size, from, fromStep, to, toStep); });
}

hipblasStatus_t hipblasSetMatrixAsync(int rows, int columns, int size, const void* from,
                                      int fromStep, void* to, int toStep, hipStream_t stream) {
  return statusAfter(
      statusOf, [&] { transferMatrix(rows, columns, size, from, fromStep, to, toStep, stream); });
}

hipblasStatus_t hipblasGetMatrixAsync(int rows, int columns, int size, const void* from,
                                      int fromStep, void* to, int toStep, hipStream_t stream) {
  return statusAfter(
      statusOf, [&] { transferMatrix(rows, columns, size, from, fromStep, to, toStep, stream); });
}

const char* hipblasStatusToString(hipblasStatus_t status) {
#define NAME(suffix)            \
  case HIPBLAS_STATUS_##suffix: \
    return "HIPBLAS_STATUS_" #suffix
  switch (status) {
    NAME(SUCCESS);
    NAME(NOT_INITIALIZED);
    NAME(ALLOC_FAILED);
    NAME(INVALID_VALUE);
    NAME(MAPPING_ERROR);
    NAME(EXECUTION_FAILED);
    NAME(INTERNAL_ERROR);
    NAME(NOT_SUPPORTED);
    NAME(ARCH_MISMATCH);
    NAME(HANDLE_IS_NULLPTR);
    NAME(INVALID_ENUM);
    NAME(UNKNOWN);
  }
#undef NAME
  return "<undefined hipblasStatus_t value>";
}
