// Where rocBLAS differs from hipBLAS: its statuses, and a GEMM whose result is apart from c.
#include <rocblas/rocblas.h>

#include <string>

#include "check.h"

int main() {
  using Floats = std::vector<float>;
  constexpr rocblas_operation kPlain = rocblas_operation_none;
  constexpr rocblas_datatype kFloat = rocblas_datatype_f32_r;
  rocblas_initialize();
  rocblas_handle handle;
  EXPECT(rocblas_create_handle(&handle) == rocblas_status_success);
  hipStream_t stream, reported = nullptr;
  OK(hipStreamCreate(&stream));
  EXPECT(rocblas_set_stream(handle, stream) == rocblas_status_success);
  EXPECT(rocblas_get_stream(handle, &reported) == rocblas_status_success && reported == stream);

  const float one = 1, ten = 10;
  float *a = upload(Floats{1, 2, 3, 4}), *c = upload(Floats{1, 0, 0, 1}),
        *d = upload(Floats(6, -1));
  const auto gemm = [&](rocblas_handle h, rocblas_operation op, int m, const float* left) {
    return rocblas_gemm_ex(h, op, kPlain, m, 2, 2, &one, left, kFloat, 2, a, kFloat, 2, &ten, c,
                           kFloat, 2, d, kFloat, 3, kFloat, rocblas_gemm_algo_standard, 0, 0);
  };
  EXPECT(gemm(nullptr, kPlain, 2, a) == rocblas_status_invalid_handle);
  EXPECT(gemm(handle, rocblas_operation(0), 2, a) == rocblas_status_invalid_value);
  EXPECT(gemm(handle, kPlain, 3, a) == rocblas_status_invalid_size);
  EXPECT(gemm(handle, kPlain, 2, nullptr) == rocblas_status_invalid_pointer);
  EXPECT(download(d, 6) == Floats(6, -1));
  EXPECT(gemm(handle, kPlain, 2, a) == rocblas_status_success);
  EXPECT(download(d, 6) == (Floats{17, 10, -1, 15, 32, -1}));
  EXPECT(download(c, 4) == (Floats{1, 0, 0, 1}));

  // Two dot products of a's columns with themselves, as a batch.
  EXPECT(rocblas_gemm_strided_batched_ex(handle, kPlain, kPlain, 1, 1, 2, &one, a, kFloat, 1, 2, a,
                                         kFloat, 2, 2, &ten, c, kFloat, 1, 1, d, kFloat, 1, 3, 2,
                                         kFloat, rocblas_gemm_algo_standard, 0,
                                         0) == rocblas_status_success);
  EXPECT(download(d, 6) == (Floats{15, 10, -1, 25, 32, -1}));

  const rocblas_status status = rocblas_set_solution_fitness_query(handle, nullptr);
  EXPECT(rocblas_status_to_string(status) == std::string("rocblas_status_not_implemented"));
  EXPECT(rocblas_destroy_handle(handle) == rocblas_status_success);
  std::puts("PASS");
}
