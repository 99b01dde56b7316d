// A program written for cuBLAS.
#include <cublas_v2.h>

#include "check.h"

#define BLAS(call) EXPECT((call) == CUBLAS_STATUS_SUCCESS)

int main() {
  using Floats = std::vector<float>;
  constexpr cublasOperation_t kPlain = CUBLAS_OP_N;
  cublasHandle_t handle;
  BLAS(cublasCreate_v2(&handle));
  BLAS(cublasSetMathMode(handle, CUBLAS_TENSOR_OP_MATH));
  const float one = 1, zero = 0;
  float *a = upload(Floats{1, 2, 3, 4}), *c = upload(Floats(4));
  const auto expectSquares = [&](float n) {
    EXPECT(download(c, 4) == (Floats{7 * n, 10 * n, 15 * n, 22 * n}));
  };
  BLAS(cublasSgemm(handle, kPlain, kPlain, 2, 2, 2, &one, a, 2, a, 2, &zero, c, 2));
  expectSquares(1);
  BLAS(cublasGemmEx(handle, kPlain, kPlain, 2, 2, 2, &one, a, CUDA_R_32F, 2, a, CUDA_R_32F, 2, &one,
                    c, CUDA_R_32F, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
  expectSquares(2);
  BLAS(cublasSgemmEx(handle, kPlain, kPlain, 2, 2, 2, &one, a, CUDA_R_32F, 2, a, CUDA_R_32F, 2,
                     &one, c, CUDA_R_32F, 2));
  expectSquares(3);
  void **as = upload(std::vector<void*>{a}), **cs = upload(std::vector<void*>{c});
  BLAS(cublasGemmBatchedEx(handle, kPlain, kPlain, 2, 2, 2, &one, as, CUDA_R_32F, 2, as, CUDA_R_32F,
                           2, &one, cs, CUDA_R_32F, 2, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  expectSquares(4);
  BLAS(cublasGemmStridedBatchedEx(handle, kPlain, kPlain, 2, 2, 2, &one, a, CUDA_R_32F, 2, 0, a,
                                  CUDA_R_32F, 2, 0, &one, c, CUDA_R_32F, 2, 0, 1,
                                  CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  expectSquares(5);

  const __half halfOne = 1.f;
  __half* halves = upload(std::vector<__half>{3.f, 1.f});
  BLAS(cublasHgemm(handle, kPlain, kPlain, 1, 1, 1, &halfOne, halves, 1, halves, 1, &halfOne,
                   halves + 1, 1));
  EXPECT(float(download(halves, 2)[1]) == 10);

  const cuComplex* z = upload(std::vector{make_cuComplex(1, 2)});
  cuComplex square;
  BLAS(cublasCdotu(handle, 1, z, 1, z, 1, &square));
  EXPECT(square.x == -3 && square.y == 4);
  BLAS(cublasDestroy(handle));
  std::puts("PASS");
}
