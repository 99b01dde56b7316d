// Lanes that take a lock between shuffles are scheduled in software. With so many values and stops,
// NVIDIA's target keeps the values in memory.
#include "check.h"

constexpr int kValues = 80, kRounds = 16, kThreads = 64;

__global__ void mixUnderLock(unsigned* out, const unsigned* in, int* lock) {
  unsigned values[kValues];
#pragma unroll
  for (int i = 0; i < kValues; ++i) values[i] = in[i * kThreads + threadIdx.x];
#pragma unroll
  for (int round = 0; round < kRounds; ++round) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    __threadfence();
    out[kValues * kThreads] += 1;
    __threadfence();
    atomicExch(lock, 0);
    values[round + 1] += __shfl_xor(values[round], 1);
  }
#pragma unroll
  for (int i = 0; i < kValues; ++i) out[i * kThreads + threadIdx.x] = values[i];
}

int main() {
  std::vector<unsigned> wanted(size_t{kValues} * kThreads);
  for (unsigned i = 0; i < wanted.size(); ++i) wanted[i] = i * i;
  const std::vector<unsigned> got = results(wanted.size() + 1, mixUnderLock, 1, kThreads,
                                            upload(wanted), upload(std::vector<int>(1)));
  for (int i = 0; i < kRounds * kThreads; ++i) wanted[i + kThreads] += wanted[i ^ 1];
  wanted.push_back(kRounds * kThreads);
  EXPECT(got == wanted);
  return pass();
}
