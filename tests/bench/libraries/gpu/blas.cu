// BLAS against cuBLAS.
#include <cublas_v2.h>

#include "measure.h"

using namespace bench;

namespace {

cublasHandle_t handle;

template <class T>
struct Data {
  explicit Data(size_t length) : a(length), b(length), c(length), result(1) {}
  Array<T> a, b, c, result;
};

cublasOperation_t operation(char letter) { return letter == 'N' ? CUBLAS_OP_N : CUBLAS_OP_T; }

void level1() {
  const int longest = isSmall ? 1 << 22 : 1 << 26;
  const Data<float> d(longest);
  const float alpha = -1;
  float result;
  int index;
  for (int n : {4096, longest / 64, longest}) {
    const auto bytes = [&](const char* name, int arrays, const std::function<int()>& call) {
      measure(name, {n}, 4.0 * arrays * n, "GB/s", call);
    };
    bytes("saxpy", 3, [&] { return cublasSaxpy(handle, n, &alpha, d.a, 1, d.c, 1); });
    bytes("sscal", 2, [&] { return cublasSscal(handle, n, &alpha, d.c, 1); });
    bytes("scopy", 2, [&] { return cublasScopy(handle, n, d.a, 1, d.c, 1); });
    bytes("sdot", 2, [&] { return cublasSdot(handle, n, d.a, 1, d.b, 1, &result); });
    bytes("snrm2", 1, [&] { return cublasSnrm2(handle, n, d.a, 1, &result); });
    bytes("isamax", 1, [&] { return cublasIsamax(handle, n, d.a, 1, &index); });
    check(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    bytes("sdot_device", 2, [&] { return cublasSdot(handle, n, d.a, 1, d.b, 1, d.result); });
    check(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
  }
}

void level2() {
  const int side = isSmall ? 2048 : 8192;
  const Data<float> d(size_t(side) * side);
  const float one = 1, zero = 0;
  const int tall = side * side / 32;
  for (const auto& shape : {std::pair{256, 256}, {side, side}, {tall, 32}, {32, tall}}) {
    const int m = shape.first, n = shape.second;
    for (char op : {'N', 'T'}) {
      measure(std::string("sgemv_") + op, {m, n}, 4.0 * m * n, "GB/s", [&] {
        return cublasSgemv(handle, operation(op), m, n, &one, d.a, m, d.b, 1, &zero, d.c, 1);
      });
    }
    measure("sger", {m, n}, 8.0 * m * n, "GB/s",
            [&] { return cublasSger(handle, m, n, &one, d.a, 1, d.b, 1, d.c, m); });
  }
  const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
  measure("ssymv", {side}, 2.0 * side * side, "GB/s",
          [&] { return cublasSsymv(handle, lower, side, &one, d.a, side, d.b, 1, &zero, d.c, 1); });
  // Zeros stay zeros, however often they are solved for or multiplied.
  check(cudaMemset(d.c, 0, side * sizeof(float)));
  measure("strmv", {side}, 2.0 * side * side, "GB/s", [&] {
    return cublasStrmv(handle, lower, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, side, d.a, side, d.c, 1);
  });
  measure("strsv", {side}, 2.0 * side * side, "GB/s", [&] {
    return cublasStrsv(handle, lower, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, side, d.a, side, d.c, 1);
  });
}

template <class T, class Gemm>
void level3(const std::string& name, Gemm gemm) {
  const int side = isSmall ? 512 : 4096;
  const Data<T> d(size_t(side) * side);
  const T one = 1.f, zero = 0.f;
  const auto time = [&](const char* ops, int m, int n, int k) {
    measure(name + "_" + ops, {m, n, k}, 2.0 * m * n * k, "GFLOP/s", [&] {
      return gemm(handle, operation(ops[0]), operation(ops[1]), m, n, k, &one, d.a,
                  ops[0] == 'N' ? m : k, d.b, ops[1] == 'N' ? k : n, &zero, d.c, m);
    });
  };
  for (const char* ops : {"NN", "NT", "TN"}) time(ops, side, side, side);
  for (int n : {side / 16, side / 4, side - 1}) time("NN", n, n, n);
  time("NN", side, 32, side);
  time("NN", side, side, 32);
  time("TN", 64, 64, side * side / 64);
}

}  // namespace

int main(int argc, char** argv) {
  check(cublasCreate(&handle));
  runGroups(argc, argv,
            {{"level1", level1},
             {"level2", level2},
             {"sgemm", [] { level3<float>("sgemm", cublasSgemm); }},
             {"dgemm", [] { level3<double>("dgemm", cublasDgemm); }},
             {"hgemm", [] { level3<__half>("hgemm", cublasHgemm); }}});
  check(cublasDestroy(handle));
}
