// Code that counts on a warp running in lockstep, with no barrier between its lanes.
#include "check.h"

__global__ void reduceWithVolatile(int* out) {
  __shared__ int cells[128];
  const int t = threadIdx.x;
  cells[t] = t * t;
  __syncthreads();
  if (t < 64) cells[t] += cells[t + 64];
  __syncthreads();
  if (t < 32) {
    volatile int* own = cells;
    for (int offset = 32; offset > 0; offset /= 2) own[t] = own[t] + own[t + offset];
    if (t == 0) *out = own[0];
  }
}

__global__ void scanWithVolatile(int* out) {
  __shared__ volatile int cells[96];
  const int t = threadIdx.x;
  cells[t] = t;
  for (int offset = 1; offset < 32; offset *= 2)
    if (t % 32 >= offset) cells[t] = cells[t] + cells[t - offset];
  out[t] = cells[t];
}

__global__ void mirrorTwice(int* out, int far, int near) {
  __shared__ int cells[96];
  const int t = threadIdx.x;
  cells[t] = 3 * t;
  const int mirrored = cells[t ^ far];
  cells[t] = mirrored + t;
  out[t] = cells[t ^ near];
}

__global__ void handOver(int* out) {
  __shared__ int cells[3];
  const int t = threadIdx.x;
  if (t % 32 == 31) cells[t / 32] = t;
  __syncwarp();
  if (t % 2 == 0) out[t] = cells[t / 32];
}

int main() {
  EXPECT(results(1, reduceWithVolatile, 1, 128)[0] == 127 * 128 * 255 / 6);
  const auto scanned = results(96, scanWithVolatile, 1, 96);
  const auto mirrored = results(96, mirrorTwice, 1, 96, 31, 1);
  const auto handed = results(96, handOver, 1, 96);
  for (int t = 0; t < 96; ++t) {
    EXPECT(scanned[t] == (t / 32 * 32 + t) * (t % 32 + 1) / 2);
    EXPECT(mirrored[t] == 3 * (t ^ 30) + (t ^ 1));
    EXPECT(handed[t] == (t % 2 ? 0 : (t | 31)));
  }
  return pass();
}
