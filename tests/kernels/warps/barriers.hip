// Barriers that not every thread reaches.
#include <numeric>

#include "check.h"

__device__ __attribute__((noinline)) int rotate(int* cells, int value, int count) {
  cells[threadIdx.x] = value;
  __syncthreads();
  value = cells[(threadIdx.x + 1) % count];
  __syncthreads();
  return value;
}

// In each round the last thread leaves, and the rest pass their values round.
__global__ void dwindle(int* out, int rounds) {
  __shared__ int cells[100];
  int value = threadIdx.x;
  for (int round = 0, count = blockDim.x; round < rounds; ++round) {
    if (static_cast<int>(threadIdx.x) >= --count) return;
    out[threadIdx.x] = value = rotate(cells, value, count) + round;
  }
}

void testReturnsInALoop() {
  std::vector<int> values(100), want(100);
  std::iota(values.begin(), values.end(), 0);
  for (int round = 0, count = 99; round < 70; ++round, --count) {
    for (int t = 0; t < count; ++t) want[t] = values[(t + 1) % count] + round;
    values = want;
  }
  EXPECT(results(100, dwindle, 1, 100, 70) == want);
}

__global__ void passThroughGlobal(int* out, int* cells, int count) {
  const int t = threadIdx.y * blockDim.x + threadIdx.x;
  if (t < count) {
    cells[t] = t * t;
    __syncthreads();
    out[t] = cells[count - 1 - t];
  }
}

void testGlobalMemoryUnderACondition() {
  const auto got = results(256, passThroughGlobal, 1, {16, 16}, upload(std::vector<int>(256)), 200);
  for (int t = 0; t < 256; ++t) EXPECT(got[t] == (t < 200 ? (199 - t) * (199 - t) : 0));
}

__global__ void vote(int3* out, int count) {
  const int t = threadIdx.x;
  if (t < 2 || t >= count) return;
  out[t] = {__syncthreads_count(t % 3 == 0),
            __syncthreads_and(t > 1) + 2 * __syncthreads_and(t != 40),
            __syncthreads_or(t == 70) + 2 * __syncthreads_or(t == 0)};
}

void testBlockVotes() {
  const auto got = results(128, vote, 1, 128, 91);
  for (int t = 2; t < 91; ++t) EXPECT(got[t] == make_int3(30, 1, 1));
}

// One warp produces and the other consumes, each at barriers of its own.
__global__ void pipeline(int* out, int rounds) {
  __shared__ int cells[32];
  const int lane = threadIdx.x % 32;
  if (threadIdx.x < 32) {
    for (int round = 1; round <= rounds; ++round) {
      cells[lane] = lane * round;
      __syncthreads();
      __syncthreads();
    }
  } else {
    for (int round = 0; round < rounds; ++round) {
      __syncthreads();
      out[lane] += cells[31 - lane];
      __syncthreads();
    }
  }
}

void testBarriersInDifferentBranches() {
  const auto got = results(32, pipeline, 1, 64, 10);
  for (int lane = 0; lane < 32; ++lane) EXPECT(got[lane] == 55 * (31 - lane));
}

__global__ void scan(int* out) {
  __shared__ int cells[2][256];
  const int t = threadIdx.x;
  int from = 0;
  cells[from][t] = t + blockIdx.x;
  for (unsigned offset = 1; offset < blockDim.x; offset *= 2, from ^= 1) {
    __syncthreads();
    cells[from ^ 1][t] =
        cells[from][t] + (t >= static_cast<int>(offset) ? cells[from][t - offset] : 0);
  }
  out[blockIdx.x * blockDim.x + t] = cells[from][t];
}

void testUniformLoop() {
  const auto got = results(3 * 200, scan, 3, 200);
  for (int i = 0; i < 600; ++i) EXPECT(got[i] == (i % 200 + 1) * (i % 200 + 2 * (i / 200)) / 2);
}

int main() {
  testReturnsInALoop();
  testGlobalMemoryUnderACondition();
  testBlockVotes();
  testBarriersInDifferentBranches();
  testUniformLoop();
  return pass();
}
