// Forms that the CPU drivers' own compilers get wrong, or that lanes in lockstep could.
#include <string_view>

#include "check.h"

// The counter is the same in all threads that are still in the loop, but not after it.
__global__ void useCounterAfterwards(int* out, const int* limits) {
  __shared__ int cells[64];
  const int t = threadIdx.x;
  int rounds = 0;
  while (limits[rounds] < t % 5) ++rounds;
  cells[t] = t;
  __syncthreads();
  int sum = 0;
  for (int i = 0; i <= rounds; ++i) sum += cells[(t + limits[i] * 7) % 64];
  out[t] = sum;
}

// One exit is the same for all threads; the other, and the way in, are not.
__global__ void leaveEitherWay(int* out, int last) {
  __shared__ int cells[64];
  const int t = threadIdx.x;
  int value = t;
  if (t % 3 != 0) {
    for (int i = 0; i < t % 7; ++i) {
      if (i == last) break;
      value = value * 3 + i;
    }
  }
  cells[t] = value;
  __syncthreads();
  out[t] = cells[63 - t];
}

// A value that is read before a barrier must not be read again after it.
__global__ void rotate(int* out) {
  __shared__ int cells[64];
  const int t = threadIdx.x;
  cells[t] = t;
  __syncthreads();
  const int neighbour = cells[(t + 1) % 64];
  __syncthreads();
  cells[t] = -1;
  __syncthreads();
  out[t] = neighbour + cells[t];
}

// Intel's CPU driver merges the stores of zeros, and then lays the array out by lanes.
__global__ void readFreshArray(int* out, int shift) {
  int cells[6] = {};
  cells[0] = 1;
  out[threadIdx.x] = cells[(threadIdx.x + shift) % 6];
}

// The form that needs no independent threads: the lock is given back inside the loop.
__global__ void countUnderLock(int* out) {
  for (volatile bool isDone = false; !isDone;) {
    if (atomicCAS(&out[0], 0, 1) != 0) continue;
    __threadfence();
    static_cast<volatile int*>(out)[1] = static_cast<volatile int*>(out)[1] + 1;
    __threadfence();
    atomicExch(&out[0], 0);
    isDone = true;
  }
}

// The first warp waits for the last, which must get its turn. The barrier then still holds.
__global__ void waitForLaterWarp(int* out) {
  __shared__ volatile int flag, answer;
  flag = 0;
  answer = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    while (flag == 0) {
    }
    answer = flag + 1;
  }
  if (threadIdx.x == 95) flag = 41;
  __syncthreads();
  out[threadIdx.x] = answer;
}

// For a whole block, this is more than a CPU thread's stack.
__global__ void keepLargeArray(int* out, int step) {
  int cells[12'000];
  for (int i = 0; i < 12'000; i += step) cells[i] = i + static_cast<int>(threadIdx.x + blockIdx.x);
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = cells[threadIdx.x % 12 * step];
}

void testLargeArray() {
  const auto kept = results(8 * 256, keepLargeArray, 8, 256, 1000);
  for (int i = 0; i < 8 * 256; ++i) EXPECT(kept[i] == i % 256 % 12 * 1000 + i % 256 + i / 256);
}

int main() {
  const auto counted = results(64, useCounterAfterwards, 1, 64, upload(std::vector{0, 1, 2, 3, 4}));
  const auto left = results(64, leaveEitherWay, 1, 64, 4);
  const auto rotated = results(64, rotate, 1, 64);
  const auto fresh = results(64, readFreshArray, 1, 64, 2);
  for (int t = 0; t < 64; ++t) {
    int sum = 0, value = t;
    for (int i = 0; i <= t % 5; ++i) sum += (t + i * 7) % 64;
    for (int i = 0; t % 3 != 0 && i < std::min(t % 7, 4); ++i) value = value * 3 + i;
    EXPECT(fresh[t] == ((t + 2) % 6 == 0));
    EXPECT(counted[t] == sum);
    EXPECT(left[63 - t] == value);
    EXPECT(rotated[t] == (t + 1) % 64 - 1);
  }
  EXPECT(results(2, countUnderLock, 3, 64)[1] == 3 * 64);
  if (std::string_view(deviceProperties().name).starts_with("Simulated")) {
    std::puts("Skipping two checks: this device runs a block's warps in turn, on one stack");
  } else {
    EXPECT(results(96, waitForLaterWarp, 1, 96) == std::vector(96, 42));
    testLargeArray();
  }
  return pass();
}
