// Waves of 64: shuffles, votes, lockstep and cooperative groups, and waves that wait for each
// other.
#include <hip/hip_cooperative_groups.h>

#include <bit>

#include "check.h"

namespace cg = cooperative_groups;
using Word = unsigned long long;

static_assert(warpSize == 64 && __AMDGCN_WAVEFRONT_SIZE == 64);

// The last wave of a block of 160 has only its low half.
constexpr int kThreads = 160;

// The lanes of the thread's wave for which `holds(thread)`.
template <class Holds>
Word lanesWhere(int t, Holds holds) {
  Word lanes = 0;
  for (int i = t / 64 * 64; i < std::min(t / 64 * 64 + 64, kThreads); ++i)
    lanes |= Word{holds(i)} << i % 64;
  return lanes;
}

template <class Holds>
Word sumWhere(Holds holds) {
  Word sum = 0;
  for (int i = 0; i < kThreads; ++i) sum += holds(i) ? i : 0;
  return sum;
}

Word orZero(int thread) { return thread < kThreads ? thread : 0; }

// X(on the device, on the host), for thread t.
#define CASES(X)                                                                             \
  X(__lane_id(), t % 64)                                                                     \
  X(__lanemask_lt(), (1ull << t % 64) - 1)                                                   \
  X(__shfl(t, 70), t / 64 * 64 + 6)                                                          \
  X(__shfl(Word(t) << 32, 40) >> 32, orZero(t / 64 * 64 + 40))                               \
  X(__shfl(t, 3, 16), t / 16 * 16 + 3)                                                       \
  X(__shfl_up(t, 5), t % 64 >= 5 ? t - 5 : t)                                                \
  X(__shfl_down(t, 33), t % 64 < 31 ? orZero(t + 33) : t)                                    \
  X(__shfl_down(t, 3, 32), t % 32 < 29 ? t + 3 : t)                                          \
  X(__shfl_xor(t, 9), t ^ 9)                                                                 \
  X(__shfl_xor_sync(~0ull, t, 35), orZero(t ^ 35))                                           \
  X(__shfl_xor(t, 32, 32), t & ~32)                                                          \
  X(__ballot(t % 3 == 0), lanesWhere(t, [](int i) { return i % 3 == 0; }))                   \
  X(__any(t == 40), t < 64)                                                                  \
  X(__all(t != 70), t / 64 != 1)                                                             \
  X(__match_any(t % 5), lanesWhere(t, [=](int i) { return i % 5 == t % 5; }))                \
  X(t % 3 ? __activemask() : 0, t % 3 ? lanesWhere(t, [](int i) { return i % 3 != 0; }) : 0) \
  X(__reduce_add_sync(__activemask(), t), sumWhere([=](int i) { return i / 64 == t / 64; })) \
  X(cg::reduce(cg::tiled_partition<64>(block), t, cg::plus<int>()),                          \
    sumWhere([=](int i) { return i / 64 == t / 64; }))                                       \
  X(cg::inclusive_scan(cg::tiled_partition<64>(block), t),                                   \
    sumWhere([=](int i) { return i / 64 == t / 64 && i <= t; }))                             \
  X(cg::tiled_partition<16>(block).ballot(t % 16 == t / 16), 1 << t / 16)                    \
  X(cg::reduce(cg::tiled_partition(block, 8), t, cg::plus<int>()),                           \
    sumWhere([=](int i) { return i / 8 == t / 8; }))                                         \
  X(t % 2 ? cg::coalesced_threads().thread_rank() : 0, t % 2 ? t % 64 / 2 : 0)               \
  X(cg::binary_partition(cg::coalesced_threads(), t % 4 == 0).shfl(t, 1),                    \
    t / 64 * 64 + (t % 4 == 0 ? 4 : 2))

#define ONE(device, host) +1
constexpr int kCases = 0 CASES(ONE);

__global__ void operations(Word* out) {
  const cg::thread_block block = cg::this_thread_block();
  const int t = block.thread_rank();
  out += t * kCases;
#define COMPUTE(device, host) *out++ = device;
  CASES(COMPUTE)
}

void checkOperations() {
  const auto got = results(kThreads * kCases, operations, 1, dim3(10, 8, 2));
  const Word* next = got.data();
  for (int t = 0; t < kThreads; ++t) {
#define COMPARE(device, host) EXPECT(*next++ == Word(host));
    CASES(COMPARE)
  }
}

// The last 64 threads go on without barriers.
__global__ void lockstepSum(int* out) {
  __shared__ volatile int cells[256];
  const int t = threadIdx.x;
  cells[t] = t;
  __syncthreads();
  if (t < 128) cells[t] += cells[t + 128];
  __syncthreads();
  if (t >= 64) return;
  for (int step = 64; step > 0; step /= 2) cells[t] = cells[t] + cells[t + step];
  if (t == 0) *out = cells[0];
}

// A lane reads what the lane 32 above it stored, which in a warp of 32 no lane could.
__global__ void lockstepAcrossHalves(int* out) {
  __shared__ int cells[160];
  cells[threadIdx.x] = threadIdx.x + 1;
  if (threadIdx.x % 64 < 32) out[threadIdx.x] = cells[threadIdx.x + 32];
}

__device__ __noinline__ int waveSum(int value) {
  for (int step = 32; step > 0; step /= 2) value += __shfl_xor(value, step);
  return value;
}

// Each wave has its own number of rounds.
__global__ void unevenLoops(int* out) {
  int sum = 0;
  for (unsigned round = 0; round <= threadIdx.x / 64; ++round) sum += waveSum(threadIdx.x % 64);
  out[threadIdx.x] = sum;
}

// Each wave waits for the one after it.
__global__ void relay(int* out) {
  __shared__ volatile int passed[5];
  const int wave = threadIdx.x / 64;
  if (threadIdx.x < 5) passed[threadIdx.x] = threadIdx.x == 4;
  __syncthreads();
  while (!__any(passed[wave + 1] != 0)) {
  }
  const int sum = waveSum(1) + passed[wave + 1];
  if (__lane_id() == 63) passed[wave] = out[wave] = sum;
}

__global__ void lockForEachWave(int* out) {
  __shared__ int lock;
  __shared__ volatile int total;
  total = lock = 0;
  __syncthreads();
  if (__lane_id() == 0)
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
  const int sum = waveSum(__lane_id());
  if (__lane_id() == 0) {
    total = total + sum;
    __threadfence_block();
    atomicExch(&lock, 0);
  }
  __syncthreads();
  *out = total;
}

// The waves meet at barriers in different branches.
__global__ void specialisedWaves(int* out) {
  __shared__ int cell;
  if (threadIdx.x < 64) {
    __syncthreads();
    out[0] = waveSum(cell);
  } else {
    cell = waveSum(2);
    __syncthreads();
  }
}

__global__ void narrowOnly(int* out) {
  const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  out[threadIdx.x] = cg::reduce(tile, *out, cg::plus<int>()) + tile.ballot(*out) +
                     __shfl_down(*out, 1, 32) + __shfl_xor(*out, 16);
}

int main() {
  EXPECT(deviceProperties().warpSize == 64);
  checkOperations();
  EXPECT(results(1, lockstepSum, 1, 256)[0] == 255 * 128);
  const auto across = results(128, lockstepAcrossHalves, 1, 128);
  for (int t = 0; t < 128; ++t) EXPECT(across[t] == (t % 64 < 32 ? t + 33 : 0));
  const auto uneven = results(256, unevenLoops, 3, 256);
  for (int t = 0; t < 256; ++t) EXPECT(uneven[t] == (t / 64 + 1) * 63 * 32);
  EXPECT((results(4, relay, 2, 256) == std::vector{257, 193, 129, 65}));
  EXPECT(results(1, lockForEachWave, 2, 256)[0] == 4 * 63 * 32);
  EXPECT(results(1, specialisedWaves, 1, 128)[0] == 128 * 64);

#if defined(__OPTIMIZE__)
  // What stays within 32 lanes needs no exchange through shared memory.
  hipFuncAttributes attributes;
  OK(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(narrowOnly)));
  EXPECT(attributes.sharedSizeBytes == 0);
#endif
  return pass();
}
