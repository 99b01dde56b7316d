// What hipBLAS promises beyond its arithmetic: statuses, streams, graphs, threads and devices.
#include <hipblas/hipblas.h>

#include <cmath>
#include <numeric>
#include <thread>

#include "check.h"

#define BLAS(call) EXPECT((call) == HIPBLAS_STATUS_SUCCESS)

namespace {

using Floats = std::vector<float>;
constexpr hipblasOperation_t kPlain = HIPBLAS_OP_N;
const float kOne = 1, kZero = 0;

struct Handle {
  hipblasHandle_t raw;
  Handle() { BLAS(hipblasCreate(&raw)); }
  ~Handle() { BLAS(hipblasDestroy(raw)); }
  operator hipblasHandle_t() const { return raw; }
};

void badArgumentsChangeNothing() {
  Handle handle;
  const Floats before(16, 3);
  float *a = upload(before), *c = upload(before);
  const auto gemm = [&](hipblasHandle_t h, hipblasOperation_t op, int m, const float* left,
                        int ld) {
    return hipblasSgemm(h, op, kPlain, m, 4, 4, &kOne, left, ld, a, 4, &kZero, c, 4);
  };
  EXPECT(gemm(nullptr, kPlain, 4, a, 4) == HIPBLAS_STATUS_NOT_INITIALIZED);
  EXPECT(gemm(handle, hipblasOperation_t(7), 4, a, 4) == HIPBLAS_STATUS_INVALID_ENUM);
  EXPECT(gemm(handle, kPlain, -1, a, 4) == HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(gemm(handle, kPlain, 4, a, 3) == HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(gemm(handle, kPlain, 4, nullptr, 4) == HIPBLAS_STATUS_INVALID_VALUE);
  BLAS(gemm(handle, kPlain, 0, nullptr, 4));
  EXPECT(hipblasSgemv(handle, kPlain, 4, 4, &kOne, a, 4, a, 0, &kZero, c, 1) ==
         HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(hipblasSsyr(handle, HIPBLAS_FILL_MODE_FULL, 4, &kOne, a, 1, c, 4) ==
         HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(hipblasSgeam(handle, HIPBLAS_OP_T, kPlain, 4, 4, &kOne, c, 4, &kOne, a, 4, c, 4) ==
         HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(hipblasGemmEx(handle, kPlain, kPlain, 2, 2, 2, &kOne, a, HIPBLAS_R_32F, 2, a,
                       HIPBLAS_R_16F, 2, &kZero, c, HIPBLAS_R_32F, 2, HIPBLAS_R_32F,
                       HIPBLAS_GEMM_DEFAULT) == HIPBLAS_STATUS_NOT_SUPPORTED);
  int info = 0;
  EXPECT(hipblasSgetrs(handle, kPlain, 4, 4, a, 3, nullptr, c, 4, &info) ==
         HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(info == -5);
  EXPECT(hipblasSgels(handle, kPlain, 4, 4, 4, a, 4, c, 4, &info, nullptr) ==
         HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(info == -10);
  EXPECT(hipblasSgeqrf(handle, 4, 4, a, 4, c, &info) == HIPBLAS_STATUS_NOT_SUPPORTED);
  EXPECT(download(c, 16) == before);

  // Operands that are multiplied by zero may be absent.
  BLAS(hipblasSgemm(handle, kPlain, kPlain, 4, 4, 4, &kZero, nullptr, 4, nullptr, 4, &kZero, c, 4));
  EXPECT(download(c, 16) == Floats(16, 0));
}

void transfersKeepGaps() {
  const Floats host = {1, 2, 3, 4, 5, 6};
  float* device = upload(Floats(6));
  BLAS(hipblasSetVector(3, sizeof(float), host.data(), 1, device, 2));
  EXPECT(download(device, 6) == (Floats{1, 0, 2, 0, 3, 0}));
  BLAS(hipblasSetMatrixAsync(2, 2, sizeof(float), host.data() + 2, 2, device, 3, nullptr));
  Floats back(4);
  BLAS(hipblasGetMatrix(2, 2, sizeof(float), device + 1, 3, back.data(), 2));
  EXPECT(back == (Floats{4, 2, 6, 0}));
}

void normsSurviveExtremes() {
  Handle handle;
  for (float scale : {0x1p100f, 0x1p-100f}) {
    float norm = 0;
    BLAS(hipblasSnrm2(handle, 2, upload(Floats{3 * scale, -4 * scale}), 1, &norm));
    EXPECT(std::fabs(norm / scale - 5) < 1e-5);
  }
}

// The weights are rescaled, and the rotation must still clear y and keep the weighted length.
void modifiedRotationsRescale() {
  Handle handle;
  for (float weight : {1e-12f, 1e12f}) {
    float d1 = weight, d2 = 2 * weight, x = 3, y = 1, h[5];
    BLAS(hipblasSrotmg(handle, &d1, &d2, &x, &y, h));
    EXPECT(h[0] == -1 && d1 > 1e-8 && d1 < 1e8);
    EXPECT(std::fabs((3 * h[2] + h[4]) / h[4]) < 1e-5 &&
           std::fabs((3 * h[1] + h[3]) / x - 1) < 1e-5);
    EXPECT(std::fabs(d1 * x * x / (11 * weight) - 1) < 1e-5);
  }
}

void rotationsWorkInBatches() {
  Handle handle;
  Floats a = {4, 0}, b = {3, 2}, c(2), s(2);
  BLAS(hipblasSrotgStridedBatched(handle, a.data(), 1, b.data(), 1, c.data(), 1, s.data(), 1, 2));
  EXPECT(a == (Floats{5, 2}) && c == (Floats{0.8f, 0}) && s == (Floats{0.6f, 1}));

  const Floats parameters = {-1, 1, 2, 3, 4, 0, 9, 5, 6, 9};
  float *x = upload(Floats{1, 1}), *y = upload(Floats{10, 10});
  BLAS(hipblasSrotmStridedBatched(handle, 1, x, 1, 1, y, 1, 1, parameters.data(), 5, 2));
  EXPECT(download(x, 2) == (Floats{31, 61}) && download(y, 2) == (Floats{42, 15}));
  const float* onDevice = upload(parameters);
  BLAS(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE));
  BLAS(hipblasSrotmBatched(handle, 1, upload(std::vector{x, x + 1}), 1,
                           upload(std::vector{y, y + 1}), 1,
                           upload(std::vector{onDevice + 5, onDevice}), 2));
  EXPECT(download(x, 2) == (Floats{283, 106}) && download(y, 2) == (Floats{197, 182}));
}

void triangularRoutinesWorkInPlace() {
  Handle handle;
  float *a = upload(Floats{2, 1, NAN, 4}), *b = upload(Floats{1, 2, 3, 4});
  BLAS(hipblasStrmm(handle, HIPBLAS_SIDE_LEFT, HIPBLAS_FILL_MODE_LOWER, kPlain,
                    HIPBLAS_DIAG_NON_UNIT, 2, 2, &kOne, a, 2, b, 2, b, 2));
  EXPECT(download(b, 4) == (Floats{2, 9, 6, 19}));
  BLAS(hipblasTrsmEx(handle, HIPBLAS_SIDE_LEFT, HIPBLAS_FILL_MODE_LOWER, kPlain,
                     HIPBLAS_DIAG_NON_UNIT, 2, 2, &kOne, a, 2, b, 2, nullptr, 0, HIPBLAS_R_32F));
  EXPECT(download(b, 4) == (Floats{1, 2, 3, 4}));
}

void batchesMayExceedTheGrid() {
  Handle handle;
  constexpr int kCount = 70000;
  Floats values(kCount);
  std::iota(values.begin(), values.end(), 0.f);
  float *x = upload(values), *y = upload(Floats(kCount));
  BLAS(hipblasScopyStridedBatched(handle, 1, x, 1, 1, y, 1, 1, kCount));
  EXPECT(download(y, kCount) == values);
}

// Long enough to need scratch memory.
constexpr int kLength = 50000;

void graphsReadScalarsWhenTheyRun() {
  Handle handle;
  hipStream_t stream;
  OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  BLAS(hipblasSetStream(handle, stream));
  BLAS(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE));
  Floats values(kLength);
  values.back() = 2;
  float *x = upload(values), *square = upload(Floats{0});
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  BLAS(hipblasSdot(handle, kLength, x, 1, x, 1, square));
  BLAS(hipblasSscal(handle, kLength, square, x, 1));
  hipGraph_t graph;
  OK(hipStreamEndCapture(stream, &graph));
  EXPECT(download(x, kLength) == values);
  hipGraphExec_t executable;
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  for (float cube : {8.f, 512.f}) {
    OK(hipGraphLaunch(executable, stream));
    OK(hipStreamSynchronize(stream));
    EXPECT(download(x, kLength).back() == cube);
  }
}

void expectDots(hipblasHandle_t handle, float value) {
  const float* x = upload(Floats(kLength, value));
  for (int round = 0; round < 20; ++round) {
    float dot = 0;
    BLAS(hipblasSdot(handle, kLength, x, 1, x, 1, &dot));
    EXPECT(dot == kLength * value * value);
  }
}

void threadsMayShareAHandle() {
  Handle shared;
  std::vector<std::jthread> threads;
  for (float value : {1.f, 2.f, 3.f}) {
    threads.emplace_back([&, value] {
      expectDots(shared, value);
      expectDots(Handle(), value);
    });
  }
}

void eachDeviceWorks() {
  int count = 0;
  OK(hipGetDeviceCount(&count));
  for (int device = count - 1; device >= 0; --device) {
    OK(hipSetDevice(device));
    expectDots(Handle(), 2);
  }
}

}  // namespace

int main() {
  badArgumentsChangeNothing();
  transfersKeepGaps();
  normsSurviveExtremes();
  modifiedRotationsRescale();
  rotationsWorkInBatches();
  triangularRoutinesWorkInPlace();
  batchesMayExceedTheGrid();
  graphsReadScalarsWhenTheyRun();
  threadsMayShareAHandle();
  eachDeviceWorks();
  std::puts("PASS");
}
