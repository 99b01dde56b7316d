// On a CPU device, hipBLAS and hipSOLVER against the same calls made straight to OpenBLAS.
#include <hipblas/hipblas.h>
#include <hipsolver/hipsolver.h>

#include <cstring>

#include "../side_by_side.h"

extern "C" {
using Int = const int&;
using Letter = const char*;
using Float = const float&;
void saxpy_(Int, Float, const float*, Int, float*, Int);
void sscal_(Int, Float, float*, Int);
float sdot_(Int, const float*, Int, const float*, Int);
float snrm2_(Int, const float*, Int);
void sgemv_(Letter, Int, Int, Float, const float*, Int, const float*, Int, Float, float*, Int);
void sger_(Int, Int, Float, const float*, Int, const float*, Int, float*, Int);
void ssymv_(Letter, Int, Float, const float*, Int, const float*, Int, Float, float*, Int);
void strsv_(Letter, Letter, Letter, Int, const float*, Int, float*, Int);
void sgemm_(Letter, Letter, Int, Int, Int, Float, const float*, Int, const float*, Int, Float,
            float*, Int);
void dgemm_(Letter, Letter, Int, Int, Int, const double&, const double*, Int, const double*, Int,
            const double&, double*, Int);
void spotrf_(Letter, Int, float*, Int, int*);
void sgetrf_(Int, Int, float*, Int, int*, int*);
}

using namespace bench;

namespace {

constexpr int kSide = 2048, kLength = kSide * kSide;
constexpr float kOne = 1, kZero = 0, kMinusOne = -1;
constexpr hipblasOperation_t kPlain = HIPBLAS_OP_N;
constexpr hipblasFillMode_t kLower = HIPBLAS_FILL_MODE_LOWER;

hipblasHandle_t handle;

template <class T>
struct Data {
  T *a = filled(), *b = filled(), *c = filled();

  static T* filled() {
    T* array = sharedArray<T>(kLength);
    for (size_t i = 0; i < kLength; ++i) array[i] = T(i * 7919 % 2003) / 1001 - 1;
    return array;
  }
};

void axpy(const char* name, const Data<float>& d, int n) {
  sideBySide(
      name, {n}, [&] { check(hipblasSaxpy(handle, n, &kOne, d.a, 1, d.c, 1)); },
      [&] { saxpy_(n, 1, d.a, 1, d.c, 1); });
}

void level1(const Data<float>& d) {
  float result;
  for (int n : {4096, 65536, kLength}) {
    axpy("saxpy", d, n);
    sideBySide(
        "sscal", {n}, [&] { check(hipblasSscal(handle, n, &kMinusOne, d.c, 1)); },
        [&] { sscal_(n, -1, d.c, 1); });
    sideBySide(
        "sdot", {n}, [&] { check(hipblasSdot(handle, n, d.a, 1, d.b, 1, &result)); },
        [&] { sdot_(n, d.a, 1, d.b, 1); });
    sideBySide(
        "snrm2", {n}, [&] { check(hipblasSnrm2(handle, n, d.a, 1, &result)); },
        [&] { snrm2_(n, d.a, 1); });
  }
}

void level2(const Data<float>& d) {
  constexpr int kTall = kLength / 32;
  for (const auto [m, n] : {std::pair{256, 256}, {kSide, kSide}, {kTall, 32}, {32, kTall}}) {
    for (const hipblasOperation_t op : {kPlain, HIPBLAS_OP_T}) {
      const char* letter = op == kPlain ? "N" : "T";
      sideBySide(
          std::string("sgemv ") + letter, {m, n},
          [&] { check(hipblasSgemv(handle, op, m, n, &kOne, d.a, m, d.b, 1, &kZero, d.c, 1)); },
          [&] { sgemv_(letter, m, n, 1, d.a, m, d.b, 1, 0, d.c, 1); });
    }
    sideBySide(
        "sger", {m, n}, [&] { check(hipblasSger(handle, m, n, &kOne, d.a, 1, d.b, 1, d.c, m)); },
        [&] { sger_(m, n, 1, d.a, 1, d.b, 1, d.c, m); });
  }
  for (const int n : {256, kSide}) {
    sideBySide(
        "ssymv", {n},
        [&] { check(hipblasSsymv(handle, kLower, n, &kOne, d.a, n, d.b, 1, &kZero, d.c, 1)); },
        [&] { ssymv_("L", n, 1, d.a, n, d.b, 1, 0, d.c, 1); });
    std::fill_n(d.c, n, 0);  // zeros stay zeros, however often they are solved for
    sideBySide(
        "strsv", {n},
        [&] { check(hipblasStrsv(handle, kLower, kPlain, HIPBLAS_DIAG_UNIT, n, d.a, n, d.c, 1)); },
        [&] { strsv_("L", "N", "U", n, d.a, n, d.c, 1); });
  }
}

template <class T>
void level3(const char* name, const Data<T>& d, auto ours, auto theirs) {
  const T one = 1, zero = 0;
  for (const auto [m, n, k] : {std::tuple{32, 32, 32},
                               {128, 128, 128},
                               {512, 512, 512},
                               {1024, 1024, 1024},
                               {kSide, 32, kSide},
                               {kSide, kSide, 32},
                               {64, 64, kLength / 64}}) {
    sideBySide(
        name, {m, n, k},
        [&] { check(ours(handle, kPlain, kPlain, m, n, k, &one, d.a, m, d.b, k, &zero, d.c, m)); },
        [&] { theirs("N", "N", m, n, k, one, d.a, m, d.b, k, zero, d.c, m); });
  }
}

void batches(const Data<float>& d) {
  constexpr int kCount = 1000, n = 16, kEach = n * n;
  sideBySide(
      "sgemm batch", {kCount, n},
      [&] {
        check(hipblasSgemmStridedBatched(handle, kPlain, kPlain, n, n, n, &kOne, d.a, n, kEach, d.b,
                                         n, kEach, &kZero, d.c, n, kEach, kCount));
      },
      [&] {
        for (int at = 0; at < kCount * kEach; at += kEach)
          sgemm_("N", "N", n, n, n, 1, d.a + at, n, d.b + at, n, 0, d.c + at, n);
      });
}

// The identity is its own factor, and takes as long as any matrix that needs no pivoting.
void factorisations(const Data<float>& d) {
  hipsolverHandle_t solver;
  check(hipsolverCreate(&solver));
  int *pivots = sharedArray<int>(kSide), *info = sharedArray<int>(1);
  for (const int n : {64, 1024}) {
    for (int i = 0; i < n * n; ++i) d.c[i] = i % (n + 1) == 0;
    sideBySide(
        "spotrf", {n}, [&] { check(hipsolverDnSpotrf(solver, kLower, n, d.c, n, d.b, 1, info)); },
        [&] { spotrf_("L", n, d.c, n, info); });
    sideBySide(
        "sgetrf", {n}, [&] { check(hipsolverDnSgetrf(solver, n, n, d.c, n, d.b, pivots, info)); },
        [&] { sgetrf_(n, n, d.c, n, pivots, info); });
  }
  check(hipsolverDestroy(solver));
}

// What a small call costs where it has to learn more of its stream, or to wait its turn.
void streams(const Data<float>& d) {
  constexpr int n = 4096;
  for (const unsigned flags : {hipStreamNonBlocking, hipStreamDefault}) {
    hipStream_t stream;
    check(hipStreamCreateWithFlags(&stream, flags));
    check(hipblasSetStream(handle, stream));
    axpy(flags == hipStreamDefault ? "saxpy, blocking" : "saxpy, non-blocking", d, n);
    check(hipblasSetStream(handle, nullptr));
    check(hipStreamDestroy(stream));
  }
  sideBySide(
      "saxpy, after a copy", {n},
      [&] {
        check(hipMemcpyAsync(d.c, d.b, n * sizeof(float), hipMemcpyDeviceToDevice));
        check(hipblasSaxpy(handle, n, &kOne, d.a, 1, d.c, 1));
      },
      [&] {
        std::memcpy(d.c, d.b, n * sizeof(float));
        saxpy_(n, 1, d.a, 1, d.c, 1);
      });
}

}  // namespace

int main() {
  check(hipblasCreate(&handle));
  const Data<float> data;
  streams(data);
  level1(data);
  level2(data);
  level3("sgemm", data, hipblasSgemm, sgemm_);
  level3("dgemm", Data<double>(), hipblasDgemm, dgemm_);
  batches(data);
  factorisations(data);
  check(hipblasDestroy(handle));
}
