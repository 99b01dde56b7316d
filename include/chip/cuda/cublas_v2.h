// cuBLAS, as other names for hipBLAS.
#pragma once

#define CUBLAS_V2_H_
#define CUBLAS_API_H_

#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF
#endif
#include <hipblas/hipblas.h>

#include "cuComplex.h"
#include "cuda_runtime_api.h"
#include "names/cublas.h"

#define CUDA_R_8I HIP_R_8I
#define CUDA_R_8U HIP_R_8U
#define CUDA_R_32I HIP_R_32I
#define CUDA_R_16F HIP_R_16F
#define CUDA_R_16BF HIP_R_16BF
#define CUDA_R_32F HIP_R_32F
#define CUDA_R_64F HIP_R_64F
#define CUDA_C_16F HIP_C_16F
#define CUDA_C_32F HIP_C_32F
#define CUDA_C_64F HIP_C_64F

#define CUBLAS_GEMM_DFALT HIPBLAS_GEMM_DEFAULT
#define CUBLAS_GEMM_DEFAULT_TENSOR_OP HIPBLAS_GEMM_DEFAULT
#define CUBLAS_GEMM_DFALT_TENSOR_OP HIPBLAS_GEMM_DEFAULT
#define CUBLAS_STATUS_LICENSE_ERROR HIPBLAS_STATUS_UNKNOWN
#define cublasGetStatusName hipblasStatusToString
#define cublasGetStatusString hipblasStatusToString

// In C++, GEMM's compute type may also be given as a data type.
#ifdef __cplusplus
static inline hipblasComputeType_t __chip_compute_type(hipblasComputeType_t type) { return type; }
static inline hipblasComputeType_t __chip_compute_type(hipDataType type) {
  if (type == HIP_R_16F) return HIPBLAS_COMPUTE_16F;
  if (type == HIP_R_32I) return HIPBLAS_COMPUTE_32I;
  return type == HIP_R_64F || type == HIP_C_64F ? HIPBLAS_COMPUTE_64F : HIPBLAS_COMPUTE_32F;
}
#define __CHIP_ANY_COMPUTE_TYPE  \
  template <class __ComputeType> \
  static inline
#else
#define __chip_compute_type(type) (type)
#define __CHIP_ANY_COMPUTE_TYPE static inline
typedef hipblasComputeType_t __ComputeType;
#endif

__CHIP_ANY_COMPUTE_TYPE hipblasStatus_t
cublasGemmEx(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, int m, int n,
             int k, const void* alpha, const void* a, hipDataType aType, int lda, const void* b,
             hipDataType bType, int ldb, const void* beta, void* c, hipDataType cType, int ldc,
             __ComputeType type, hipblasGemmAlgo_t algorithm) {
  return hipblasGemmEx(handle, opA, opB, m, n, k, alpha, a, aType, lda, b, bType, ldb, beta, c,
                       cType, ldc, __chip_compute_type(type), algorithm);
}

__CHIP_ANY_COMPUTE_TYPE hipblasStatus_t cublasGemmBatchedEx(
    hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, int m, int n, int k,
    const void* alpha, const void* const a[], hipDataType aType, int lda, const void* const b[],
    hipDataType bType, int ldb, const void* beta, void* const c[], hipDataType cType, int ldc,
    int count, __ComputeType type, hipblasGemmAlgo_t algorithm) {
  return hipblasGemmBatchedEx(handle, opA, opB, m, n, k, alpha, (const void**)a, aType, lda,
                              (const void**)b, bType, ldb, beta, (void**)c, cType, ldc, count,
                              __chip_compute_type(type), algorithm);
}

__CHIP_ANY_COMPUTE_TYPE hipblasStatus_t cublasGemmStridedBatchedEx(
    hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, int m, int n, int k,
    const void* alpha, const void* a, hipDataType aType, int lda, long long aStride, const void* b,
    hipDataType bType, int ldb, long long bStride, const void* beta, void* c, hipDataType cType,
    int ldc, long long cStride, int count, __ComputeType type, hipblasGemmAlgo_t algorithm) {
  return hipblasGemmStridedBatchedEx(handle, opA, opB, m, n, k, alpha, a, aType, lda, aStride, b,
                                     bType, ldb, bStride, beta, c, cType, ldc, cStride, count,
                                     __chip_compute_type(type), algorithm);
}

static inline hipblasStatus_t cublasSgemmEx(hipblasHandle_t handle, hipblasOperation_t opA,
                                            hipblasOperation_t opB, int m, int n, int k,
                                            const float* alpha, const void* a, hipDataType aType,
                                            int lda, const void* b, hipDataType bType, int ldb,
                                            const float* beta, void* c, hipDataType cType,
                                            int ldc) {
  return hipblasGemmEx(handle, opA, opB, m, n, k, alpha, a, aType, lda, b, bType, ldb, beta, c,
                       cType, ldc, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}
