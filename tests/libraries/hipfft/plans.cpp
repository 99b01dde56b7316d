// Statuses, work areas, streams, graphs and threads.
#include <hipfft/hipfftXt.h>

#include <cmath>
#include <numbers>
#include <thread>

#include "check.h"

#define FFT(call) EXPECT((call) == HIPFFT_SUCCESS)

namespace {

constexpr int kLength = 12, kBatch = 5;

// Each row is an impulse at position 1, whose transform is the roots of unity.
hipfftComplex* impulses(float height) {
  std::vector<hipfftComplex> rows(kLength * kBatch, {0, 0});
  for (int row = 0; row < kBatch; ++row) rows[row * kLength + 1].x = height;
  return upload(rows);
}

void expectRoots(hipfftComplex* data, float height) {
  const std::vector<hipfftComplex> got = download(data, kLength * kBatch);
  for (size_t i = 0; i < got.size(); ++i) {
    const double angle = -2 * std::numbers::pi * i / kLength;
    EXPECT(std::hypot(got[i].x - height * std::cos(angle), got[i].y - height * std::sin(angle)) <
           1e-5);
  }
}

void badArgumentsChangeNothing() {
  hipfftHandle plan = nullptr;
  int sizes[] = {4, 4, 4, 4}, small[] = {4, 3};
  EXPECT(hipfftPlan1d(&plan, 0, HIPFFT_C2C, 1) == HIPFFT_INVALID_SIZE);
  EXPECT(hipfftPlan1d(&plan, 4, HIPFFT_C2C, -1) == HIPFFT_INVALID_SIZE);
  EXPECT(hipfftPlan3d(&plan, 1 << 30, 1 << 30, 1 << 30, HIPFFT_C2C) == HIPFFT_INVALID_SIZE);
  EXPECT(hipfftPlan2d(&plan, 4, 4, hipfftType{}) == HIPFFT_INVALID_TYPE);
  EXPECT(hipfftPlan1d(nullptr, 4, HIPFFT_C2C, 1) == HIPFFT_INVALID_VALUE);
  EXPECT(hipfftPlanMany(&plan, 4, sizes, nullptr, 1, 0, nullptr, 1, 0, HIPFFT_C2C, 1) ==
         HIPFFT_INVALID_VALUE);
  EXPECT(hipfftPlanMany(&plan, 2, sizes, small, 1, 16, sizes, 1, 16, HIPFFT_C2C, 1) ==
         HIPFFT_INVALID_VALUE);
  if (!hasDoubles()) EXPECT(hipfftPlan1d(&plan, 4, HIPFFT_Z2Z, 1) == HIPFFT_NOT_SUPPORTED);
  EXPECT(plan == nullptr);

  hipfftComplex* data = impulses(1);
  EXPECT(hipfftExecC2C(nullptr, data, data, HIPFFT_FORWARD) == HIPFFT_INVALID_PLAN);
  FFT(hipfftCreate(&plan));
  EXPECT(hipfftExecC2C(plan, data, data, HIPFFT_FORWARD) == HIPFFT_INVALID_PLAN);
  FFT(hipfftMakePlan1d(plan, kLength, HIPFFT_C2C, kBatch, nullptr));
  EXPECT(hipfftMakePlan1d(plan, -3, HIPFFT_C2C, 1, nullptr) == HIPFFT_INVALID_SIZE);
  EXPECT(hipfftExecC2C(plan, data, data, 0) == HIPFFT_INVALID_VALUE);
  EXPECT(hipfftExecC2C(plan, nullptr, data, HIPFFT_FORWARD) == HIPFFT_INVALID_VALUE);
  EXPECT(hipfftExecR2C(plan, &data->x, data) == HIPFFT_INVALID_PLAN);
  EXPECT(hipfftXtClearCallback(plan, HIPFFT_CB_LD_COMPLEX) == HIPFFT_NOT_SUPPORTED);
  FFT(hipfftExecC2C(plan, data, data, HIPFFT_FORWARD));
  expectRoots(data, 1);
  FFT(hipfftDestroy(plan));
}

void workSizesAgree() {
  int size = kLength;
  long long wide = kLength;
  size_t estimate, made, queried, queried64, basic, large;
  hipfftHandle plan;
  FFT(hipfftCreate(&plan));
  FFT(hipfftSetAutoAllocation(plan, 0));
  FFT(hipfftEstimateMany(1, &size, &size, 2, 30, &size, 1, size, HIPFFT_C2C, kBatch, &estimate));
  FFT(hipfftGetSizeMany64(plan, 1, &wide, &wide, 2, 30, &wide, 1, wide, HIPFFT_C2C, kBatch,
                          &queried64));
  FFT(hipfftXtMakePlanMany(plan, 1, &wide, &wide, 2, 30, HIP_C_32F, &wide, 1, wide, HIP_C_32F,
                           kBatch, &made, HIP_C_32F));
  FFT(hipfftGetSize(plan, &queried));
  EXPECT(made > 0 && estimate == made && queried == made && queried64 == made);
  hipfftComplex* data = upload(std::vector<hipfftComplex>(30 * kBatch));
  EXPECT(hipfftExecC2C(plan, data, data, HIPFFT_FORWARD) == HIPFFT_NO_WORKSPACE);
  FFT(hipfftGetSize2d(plan, 8, 8, HIPFFT_R2C, &basic));
  FFT(hipfftEstimate1d(1 << 22, HIPFFT_C2C, 3, &large));
  EXPECT(basic == 0 && large == 3 * sizeof(hipfftComplex) << 22);
  FFT(hipfftDestroy(plan));
}

void firstExecutionIsCaptured() {
  hipfftComplex *input = impulses(2), *output = impulses(0);
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  hipfftHandle plan;
  OK(hipStreamCreate(&stream));
  FFT(hipfftPlan1d(&plan, kLength, HIPFFT_C2C, kBatch));
  FFT(hipfftSetStream(plan, stream));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  FFT(hipfftExecC2C(plan, input, output, HIPFFT_FORWARD));
  OK(hipStreamEndCapture(stream, &graph));
  expectRoots(output, 0);
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  OK(hipGraphLaunch(executable, stream));
  OK(hipStreamSynchronize(stream));
  expectRoots(output, 2);
  FFT(hipfftDestroy(plan));
}

void threadsMakeAndSharePlans() {
  hipfftHandle shared;
  FFT(hipfftPlan1d(&shared, kLength, HIPFFT_C2C, kBatch));
  std::vector<std::thread> threads;
  for (int height = 1; height <= 3; ++height)
    threads.emplace_back([=] {
      hipfftHandle own;
      FFT(hipfftPlan1d(&own, kLength, HIPFFT_C2C, kBatch));
      for (int round = 0; round < 20; ++round) {
        hipfftComplex* data = impulses(height);
        FFT(hipfftExecC2C(round % 2 ? own : shared, data, data, HIPFFT_FORWARD));
        expectRoots(data, height);
      }
      FFT(hipfftDestroy(own));
    });
  for (std::thread& thread : threads) thread.join();
  FFT(hipfftDestroy(shared));
}

}  // namespace

int main() {
  badArgumentsChangeNothing();
  workSizesAgree();
  firstExecutionIsCaptured();
  threadsMakeAndSharePlans();
  return pass();
}
