// Times BLAS calls. cucc builds it for our library, and nvcc for cuBLAS:
//   bench-cublas > cublas.txt && bench-blas cublas.txt
// Given an earlier output, it adds the speed against that. `--small` picks sizes for a CPU.
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace {

cublasHandle_t handle;
std::map<std::string, double> baseline;

void check(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "a call failed with status %d\n", status);
  std::exit(1);
}

double secondsEach(int count, const std::function<int()>& call) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; ++i) check(call());
  check(cudaDeviceSynchronize());
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / count;
}

// The median of rounds of about 10 ms. `work` is in bytes or in operations.
void measure(std::string name, std::vector<int> sizes, double work, const char* unit,
             const std::function<int()>& call) {
  for (int size : sizes) name += "_" + std::to_string(size);
  secondsEach(1, call);
  const int count = std::max(1, int(0.01 / secondsEach(2, call)));
  std::vector<double> rounds(7);
  for (double& round : rounds) round = secondsEach(count, call);
  std::sort(rounds.begin(), rounds.end());
  const double microseconds = rounds[rounds.size() / 2] * 1e6;
  std::printf("%-32s %11.2f us %9.1f %-8s", name.c_str(), microseconds, work / microseconds / 1e3,
              unit);
  if (baseline.count(name)) std::printf(" speed %.2f", baseline[name] / microseconds);
  std::puts("");
}

// Three arrays of values near one, and a result on the device.
template <class T>
struct Data {
  T *a, *b, *c, *result;

  explicit Data(size_t length) {
    std::vector<T> values(length);
    for (size_t i = 0; i < length; ++i) values[i] = T(float(i * 7919 % 2003) / 1001 - 1);
    for (T** array : {&a, &b, &c}) {
      check(cudaMalloc(array, length * sizeof(T)));
      check(cudaMemcpy(*array, values.data(), length * sizeof(T), cudaMemcpyHostToDevice));
    }
    check(cudaMalloc(&result, sizeof(T)));
  }

  ~Data() {
    for (T* array : {a, b, c, result}) check(cudaFree(array));
  }
};

cublasOperation_t operation(char letter) { return letter == 'N' ? CUBLAS_OP_N : CUBLAS_OP_T; }

void level1(const Data<float>& d, int longest) {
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

void level2(const Data<float>& d, int side) {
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
void level3(const std::string& name, Gemm gemm, int side) {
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
  bool isSmall = false;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    isSmall |= argument == "--small";
    std::ifstream earlier(argument);
    for (std::string name, rest; earlier >> name; std::getline(earlier, rest))
      earlier >> baseline[name];
  }
  check(cublasCreate(&handle));
  const int side = isSmall ? 2048 : 8192, gemmSide = isSmall ? 512 : 4096;
  const Data<float> data(size_t(side) * side);
  level1(data, side * side);
  level2(data, side);
  level3<float>("sgemm", cublasSgemm, gemmSide);
  level3<double>("dgemm", cublasDgemm, gemmSide);
  level3<__half>("hgemm", cublasHgemm, gemmSide);
  check(cublasDestroy(handle));
}
