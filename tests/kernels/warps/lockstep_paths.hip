// Lockstep code with a branch, or the end of a loop, between a store and the load that needs it.
#include <cstring>

#include "check.h"

__global__ void mirrorPastBranch(int* out, int far, int skipped) {
  __shared__ int cells[96];
  const int t = threadIdx.y * blockDim.x + threadIdx.x;
  cells[t] = 3 * t;
  if (t != skipped) atomicAdd(&out[t], 1000);
  atomicAdd(&out[t], cells[t ^ far]);
}

__global__ void scanInLoop(int* out, int width) {
  __shared__ int cells[96];
  const int t = threadIdx.x;
  cells[t] = t;
  __syncthreads();
#pragma unroll 1
  for (int offset = 1; offset < width; offset *= 2)
    if (t % width >= offset) cells[t] += cells[t - offset];
  __syncthreads();
  out[t] = cells[t];
}

int main() {
  if (std::strstr(deviceProperties().name, "NVIDIA")) {
    std::puts("Skipping: this device does not keep a warp in lockstep across branches");
    return 4;
  }
  const auto mirrored = results(96, mirrorPastBranch, 1, 96, 31, 5);
  const auto inRows = results(96, mirrorPastBranch, 1, dim3(8, 12), 31, 5);
  const auto scanned = results(96, scanInLoop, 1, 96, 32);
  EXPECT(inRows == mirrored);
  for (int t = 0; t < 96; ++t) {
    EXPECT(mirrored[t] == 3 * (t ^ 31) + (t == 5 ? 0 : 1000));
    EXPECT(scanned[t] == (t / 32 * 32 + t) * (t % 32 + 1) / 2);
  }
  return pass();
}
