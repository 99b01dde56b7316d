// Lockstep code with a branch, or the end of a loop, between a store and the load that needs it.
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

// In each round a lane adds to the cell that its neighbour has just left.
__global__ void rotateInLoop(int* out, int rounds) {
  __shared__ int cells[96];
  const int t = threadIdx.x;
  cells[t] = 0;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) cells[t / 32 * 32 + (t + round) % 32] += t;
  __syncthreads();
  out[t] = cells[t];
}

__global__ void countInWarp(int* out) {
  __shared__ int bins[96];
  const int t = threadIdx.x;
  bins[t] = 0;
  atomicAdd(&bins[t / 32 * 32 + t % 4 * 9], 1);
  out[t] = bins[t];
}

// The rows look private, but each lane reads its neighbour's.
__global__ void readNextRow(int* out, int columns) {
  __shared__ int rows[97][4];
  const int t = threadIdx.x;
  for (int i = 0; i < columns; ++i) rows[t][i] = t + i;
  if (t % 32 != 31) out[t] = rows[t + 1][t % columns];
}

__global__ void reduceInGlobalMemory(int* out, volatile int* cells) {
  const int t = threadIdx.x;
  cells[t] = t;
  for (int offset = 16; offset > 0; offset /= 2)
    if (t % 32 < offset) cells[t] = cells[t] + cells[t + offset];
  out[t] = cells[t / 32 * 32];
}

__global__ void broadcastInGlobalMemory(int* out, volatile int* cells) {
  const int t = threadIdx.x;
  if (t % 32 == 29) cells[t / 32] = t;
  out[t] = cells[t / 32];
}

// No lane takes both branches, so a compiler could make them the arms of one.
__global__ void loadInOtherLanes(int* out, const int* cellOfLane) {
  __shared__ int cells[32];
  const unsigned t = threadIdx.x;
  int value = cellOfLane[t];
  cells[t] = 0;
  __syncthreads();
  if (t == 2) cells[t] = 7;
  if (t & 1) value = cells[value];
  out[t] = value;
}

int main() {
  const auto inOtherLanes = results(32, loadInOtherLanes, 1, 32, upload(std::vector(32, 2)));
  for (int t = 0; t < 32; ++t) EXPECT(inOtherLanes[t] == (t % 2 ? 7 : 2));

  int* cells = upload(std::vector<int>(96));
  const auto rotated = results(96, rotateInLoop, 1, 96, 32);
  const auto counted = results(96, countInWarp, 1, 96);
  const auto next = results(96, readNextRow, 1, 96, 4);
  const auto reduced = results(96, reduceInGlobalMemory, 1, 96, cells);
  const auto broadcast = results(96, broadcastInGlobalMemory, 1, 96, cells);
  const auto mirrored = results(96, mirrorPastBranch, 1, 96, 31, 5);
  const auto inRows = results(96, mirrorPastBranch, 1, dim3(8, 12), 31, 5);
  const auto scanned = results(96, scanInLoop, 1, 96, 32);
  EXPECT(inRows == mirrored);
  for (int t = 0; t < 96; ++t) {
    const int lane = t % 32, sumOfWarp = 32 * (t - lane) + 496;
    EXPECT(rotated[t] == sumOfWarp && reduced[t] == sumOfWarp);
    EXPECT(counted[t] == (lane % 9 == 0 ? 8 : 0) && broadcast[t] == t - lane + 29);
    EXPECT(next[t] == (lane == 31 ? 0 : t + 1 + t % 4));
    EXPECT(mirrored[t] == 3 * (t ^ 31) + (t == 5 ? 0 : 1000));
    EXPECT(scanned[t] == (t / 32 * 32 + t) * (t % 32 + 1) / 2);
  }
  return pass();
}
