// On a CPU, calls go to OpenBLAS, at once or on the stream's thread, and still act as kernels do.
#include <dlfcn.h>
#include <hipblas/hipblas.h>
#include <pthread.h>

#include <cfenv>
#include <cmath>
#include <semaphore>

#include "check.h"

#define BLAS(call) EXPECT((call) == HIPBLAS_STATUS_SUCCESS)

namespace {

using Floats = std::vector<float>;

hipblasHandle_t handle;

// Keeps a stream busy while it lives.
class Blockage {
 public:
  explicit Blockage(hipStream_t stream) {
    const auto wait = [](void* gate) { static_cast<Gate*>(gate)->acquire(); };
    OK(hipLaunchHostFunc(stream, wait, &gate_));
  }

  ~Blockage() {
    gate_.release();
    OK(hipDeviceSynchronize());
  }

 private:
  using Gate = std::binary_semaphore;
  Gate gate_{0};
};

hipStream_t makeStream(unsigned flags) {
  hipStream_t stream;
  OK(hipStreamCreateWithFlags(&stream, flags));
  return stream;
}

// The host's factor is gone when the calls get their turn, and they do not commute.
void callsWaitFor(hipStream_t busy, hipStream_t stream) {
  float *x = upload(Floats{1}), *y = upload(Floats{10});
  BLAS(hipblasSetStream(handle, stream));
  {
    const Blockage blockage(busy);
    float factor = 2;
    BLAS(hipblasSaxpy(handle, 1, &factor, x, 1, y, 1));
    factor = 3;
    BLAS(hipblasSscal(handle, 1, &factor, y, 1));
    factor = NAN;
    EXPECT(*y == 10);
  }
  EXPECT(*y == 36);
}

void executablesOutliveTheirGraphs() {
  const hipStream_t stream = makeStream(hipStreamDefault), other = makeStream(hipStreamDefault);
  float *x = upload(Floats{1}), *y = upload(Floats{1});
  const float two = 2;
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  // A call in another blocking stream must not spoil the capture.
  for (const auto [where, data] : {std::pair{stream, x}, {other, y}}) {
    BLAS(hipblasSetStream(handle, where));
    BLAS(hipblasSscal(handle, 1, &two, data, 1));
  }
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  OK(hipGraphDestroy(graph));
  {
    const Blockage blockage(stream);
    for (int i = 0; i < 3; ++i) OK(hipGraphLaunch(executable, stream));
    OK(hipGraphExecDestroy(executable));
  }
  EXPECT(*x == 8 && *y == 2);
}

void theCallersArithmeticHasNoEffect() {
  BLAS(hipblasSetStream(handle, nullptr));
  float *x = upload(Floats{0x1p-30f, 3e38f}), *y = upload(Floats{1, 3e38f});
  const float one = 1;
  std::fesetround(FE_UPWARD);
  feenableexcept(FE_OVERFLOW);
  BLAS(hipblasSaxpy(handle, 2, &one, x, 1, y, 1));
  EXPECT(std::fegetround() == FE_UPWARD && fegetexcept() == FE_OVERFLOW);
  std::fesetenv(FE_DFL_ENV);
  EXPECT(download(y, 2) == (Floats{1, INFINITY}));
}

void realFactorsKeepPartsApart() {
  float* x = upload(Floats{INFINITY, 1});
  const float two = 2;
  BLAS(hipblasCsscal(handle, 1, &two, reinterpret_cast<hipblasComplex*>(x), 1));
  EXPECT(download(x, 2) == (Floats{INFINITY, 2}));
}

// A step that OpenBLAS's integers cannot hold, between columns of which there is only one.
void wideArgumentsWork() {
  float *a = upload(Floats{2, 3}), *x = upload(Floats{5}), *y = upload(Floats(2));
  const float one = 1;
  BLAS(hipblasSgemv_64(handle, HIPBLAS_OP_N, 2, 1, &one, a, int64_t{1} << 32, x, 1, &one, y, 1));
  EXPECT(download(y, 2) == (Floats{10, 15}));
}

void smallStacksSuffice() {
  const auto factor = [](void*) -> void* {
    constexpr int n = 200;
    Floats identity(size_t{n} * n);
    for (size_t i = 0; i < n; ++i) identity[i * (n + 1)] = 1;
    float* a = upload(identity);
    int *pivots = upload(std::vector<int>(n)), *info = upload(std::vector{9});
    BLAS(hipblasSgetrf(handle, n, a, n, pivots, info));
    EXPECT(download(info, 1)[0] == 0 && download(a, identity.size()) == identity);
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 10);
  EXPECT(pthread_create(&thread, &attributes, factor, nullptr) == 0);
  pthread_join(thread, nullptr);
}

}  // namespace

int main() {
  BLAS(hipblasCreate(&handle));
  EXPECT(dlopen("libopenblas.so.0", RTLD_NOW | RTLD_NOLOAD));
  const hipStream_t blocking = makeStream(hipStreamDefault),
                    apart = makeStream(hipStreamNonBlocking);
  callsWaitFor(nullptr, nullptr);
  callsWaitFor(apart, apart);
  callsWaitFor(nullptr, blocking);
  callsWaitFor(blocking, nullptr);
  callsWaitFor(nullptr, hipStreamPerThread);
  executablesOutliveTheirGraphs();
  theCallersArithmeticHasNoEffect();
  realFactorsKeepPartsApart();
  wideArgumentsWork();
  smallStacksSuffice();
  BLAS(hipblasDestroy(handle));
  return pass();
}
