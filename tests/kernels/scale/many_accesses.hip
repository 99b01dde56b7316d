// Unrolled kernels with so many gathers, atomics and operations on halves that a CPU gets their
// compact forms, in blocks whose rows are no whole number of warps, and in columns.
#include <hip/hip_fp16.h>

#include "check.h"

constexpr int kSites = 48, kCells = 61, kRounds = 120;

__device__ int threadInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__host__ __device__ int cellAt(int thread, int site) {
  return (thread * (site + 2) + site) % kCells;
}

// The addresses are live across the barrier.
__global__ void gatherTwice(int* out) {
  __shared__ int table[kCells];
  const int thread = threadInBlock();
  int sum = 0;
  for (int pass = 1; pass <= 2; ++pass) {
    __syncthreads();
    if (thread < kCells) table[thread] = pass * thread;
    __syncthreads();
#pragma unroll
    for (int site = 0; site < kSites; ++site)
      if (site % 5 != thread % 7) sum += table[cellAt(thread, site)];
  }
  out[thread] = __shfl_xor(sum, 1);
}

// The tickets of each cell are 0, 1, 2 and so on, so their sum is known.
__global__ void countAndTake(int* out) {
  __shared__ int counts[kCells];
  const int thread = threadInBlock();
  if (thread < kCells) counts[thread] = 0;
  __syncthreads();
  int tickets = 0;
#pragma unroll
  for (int site = 0; site < kSites; ++site) {
    atomicAdd(&out[cellAt(thread, site)], 1);
    tickets += atomicAdd(&counts[cellAt(thread, site)], 1);
  }
  atomicAdd(&out[kCells], tickets);
}

// Small integers, so that every step is exact.
__global__ void computeInHalves(int* out, int repeats) {
  const int thread = threadInBlock();
  __half value = __int2half_rn(thread);
  for (int repeat = 0; repeat < repeats; ++repeat) {
#pragma unroll
    for (int round = 0; round < kRounds; ++round) {
      value = __hfma(value, __half(2.0F), __int2half_rn(round));
      for (int wrap = 0; wrap < 2; ++wrap)
        value = __hsub(value, __hge(value, __half(509.0F)) ? __half(509.0F) : __half(0.0F));
    }
  }
  out[thread] = __half2int_rn(value);
}

void checkBlock(dim3 block) {
  const int threads = block.x * block.y * block.z;
  const auto sums = results(threads, gatherTwice, 1, block);
  const auto counts = results(kCells + 1, countAndTake, 1, block);
  const auto halves = results(threads, computeInHalves, 1, block, 1);
  std::vector<int> wantedCounts(kCells + 1);
  for (int thread = 0; thread < threads; ++thread) {
    int sum = 0, value = thread;
    for (int site = 0; site < kSites; ++site) {
      if (site % 5 != thread % 7) sum += 3 * cellAt(thread, site);
      wantedCounts[kCells] += wantedCounts[cellAt(thread, site)]++;
    }
    for (int round = 0; round < kRounds; ++round) value = (2 * value + round) % 509;
    EXPECT(sums[thread ^ 1] == sum);
    EXPECT(halves[thread] == value);
  }
  EXPECT(counts == wantedCounts);
}

int main() {
  checkBlock({6, 6, 2});
  checkBlock({1, 32, 3});
  return pass();
}
