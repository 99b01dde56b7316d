// One lane hands a value to the rest of its warp, with nothing but lockstep or a wait between.
// It is also built for waves of 64.
#include "check.h"

constexpr int kThreads = 2 * warpSize;

// The kernels find their lane from the thread's number in the block, as generic code does.
#define KERNEL(name, ...)                                                              \
  __global__ void name(int* out) {                                                     \
    const int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; \
    [[maybe_unused]] const int lane = t % warpSize, warp = t / warpSize;               \
    [[maybe_unused]] __shared__ volatile int cells[2], flag, data;                     \
    int& result = out[t];                                                              \
    __VA_ARGS__                                                                        \
  }

KERNEL(
    inTurns, for (int i = 0; i < 4; ++i) {
      if (lane == 7 * i) cells[warp] = i + 1;
      result = 10 * result + cells[warp];
    })
KERNEL(betweenBranches, {
  if (lane == 0) cells[warp] = 1;
  const int first = cells[warp];
  if (lane == 7) cells[warp] = 2;
  result = 10 * first + cells[warp];
})
KERNEL(byAtomics, {
  __shared__ int counts[2];
  counts[t % 2] = 0;
  __syncthreads();
  atomicAdd(&counts[warp], 1);
  result = atomicAdd(&counts[warp], 0);
})
KERNEL(byFence, {
  out[kThreads + t] = t;
  __threadfence_block();
  result = out[kThreads + (t ^ (warpSize - 1))] ^ t;
})

// Lane 0 of warp 0 waits for warp 1, and then passes on what it got.
#define AFTER_WAIT(name, ...)     \
  KERNEL(name, {                  \
    if (t == 0) flag = 0;         \
    if (t == 1) cells[0] = 0;     \
    __syncthreads();              \
    [[maybe_unused]] int got = 0; \
    result = 42;                  \
    if (warp == 0) {              \
      if (lane == 0) {            \
        while (flag == 0) {       \
        }                         \
        cells[0] = (got = data);  \
      }                           \
      result = (__VA_ARGS__);     \
    }                             \
    if (warp == 1 && lane == 0) { \
      data = 42;                  \
      __threadfence_block();      \
      flag = 1;                   \
    }                             \
  })
AFTER_WAIT(byShuffle, __shfl(got, 0))
AFTER_WAIT(byWaveBarrier, __builtin_amdgcn_wave_barrier(), +cells[0])
AFTER_WAIT(byLockstep, +cells[0])

void check(void (*kernel)(int*), int expected) {
  const std::vector<int> got = results(2 * kThreads, kernel, 1, kThreads);
  for (int t = 0; t < kThreads; ++t) EXPECT(got[t] == expected);
}

int main() {
  check(inTurns, 1234);
  check(betweenBranches, 12);
  check(byAtomics, warpSize);
  check(byFence, warpSize - 1);
  for (const auto kernel : {byShuffle, byWaveBarrier, byLockstep}) check(kernel, 42);
  return pass();
}
