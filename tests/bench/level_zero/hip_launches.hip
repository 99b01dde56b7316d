#include "bench/level_zero/hip_launches.h"
#include "check.h"
#include "contract/kernels.hip"

void bench::launchWithHip(bool useStep, bool nullStream, int launches) {
  static unsigned* const value = upload(std::vector{0u});
  static hipStream_t created = nullptr;
  if (!created) OK(hipStreamCreate(&created));
  hipStream_t stream = nullStream ? nullptr : created;
  for (int term = 0; term < launches; ++term) {
    if (useStep) {
      step<<<1, 1, 0, stream>>>(value, term);
    } else {
      empty<<<1, 1, 0, stream>>>();
    }
  }
  OK(hipGetLastError());
  OK(hipStreamSynchronize(stream));
}
