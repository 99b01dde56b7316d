// A round trip in cuFFT's names.
#include <cufftXt.h>

#include <cmath>

#include "check.h"

int main() {
  constexpr int kLength = 12, kBatch = 5;
  std::vector<cufftComplex> signal;
  for (int i = 0; i < kLength * kBatch; ++i) signal.push_back(make_cuComplex(i % 7, -i % 3));
  cufftComplex* data = upload(signal);
  cufftHandle plan;
  EXPECT(cufftPlan1d(&plan, kLength, CUFFT_C2C, kBatch) == CUFFT_SUCCESS);
  EXPECT(cufftExecC2C(plan, data, data, CUFFT_FORWARD) == CUFFT_SUCCESS);
  EXPECT(cufftXtExec(plan, data, data, CUFFT_INVERSE) == CUFFT_SUCCESS);
  const std::vector<cufftComplex> got = download(data, signal.size());
  for (size_t i = 0; i < got.size(); ++i)
    EXPECT(std::hypot(got[i].x - kLength * signal[i].x, got[i].y - kLength * signal[i].y) < 1e-4);
  EXPECT(cufftDestroy(plan) == CUFFT_SUCCESS);
  return pass();
}
