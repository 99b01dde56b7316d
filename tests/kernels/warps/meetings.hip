// `_sync` calls in different branches meet, as they do from Volta on.
#include "check.h"

constexpr unsigned kAll = ~0u;

__device__ int threadInBlock() { return threadIdx.y * blockDim.x + threadIdx.x; }

__global__ void exchangeInBothArms(int* out) {
  __shared__ int cells[64];
  const int t = threadInBlock();
  cells[t] = -1;
  __syncwarp();
  if (t % 32 < 16) {
    cells[t] = t * 3;
    __syncwarp();
    out[t] = cells[t + 16];
  } else {
    cells[t] = t * 5 + 1;
    __syncwarp();
    out[t] = cells[t - 16] + 1000;
  }
}

// In a block 16 wide, the rows are the halves of a warp.
__global__ void shuffleBetweenRows(int* out, int distance) {
  const int t = threadInBlock();
  if (threadIdx.y % 2 == 0)
    out[t] = __shfl_down_sync(kAll, t * 2, 16) + 100;
  else
    atomicAdd(&out[t], __shfl_down_sync(kAll, t + 7, distance));
}

__global__ void gatherInSwitch(int4* out) {
  const int t = threadIdx.x;
  switch (t % 3) {
    case 0:
      out[t].x = __ballot_sync(kAll, t % 2);
      out[t].y = __match_any_sync(kAll, t / 8);
      out[t].z = __reduce_add_sync(kAll, t);
      break;
    case 1:
      atomicAdd(&out[t].x, __ballot_sync(kAll, 0));
      atomicAdd(&out[t].y, __match_any_sync(kAll, t / 8));
      atomicAdd(&out[t].z, __reduce_add_sync(kAll, 1));
      break;
    default:
      atomicOr(&out[t].x, __ballot_sync(kAll, 1));
      atomicOr(&out[t].y, __match_any_sync(kAll, t / 8));
      atomicOr(&out[t].z, __reduce_add_sync(kAll, 0));
  }
  out[t].w = __activemask();
}

// Each tile has a mask that is known only at run time, and its last lane has left.
__global__ void meetInTiles(int* out, int size) {
  const int t = threadIdx.x, rank = t % size;
  const unsigned mask = ((1u << size) - 1) << (t % 32 - rank);
  if (rank == size - 1) return;
  if (rank % 2 == 0) out[t] = __shfl_sync(mask, t, 1, size);
  if (rank % 2 != 0) atomicAdd(&out[t], __shfl_sync(mask, -t, 2, size));
}

// Every lane makes four calls, some in each loop.
__global__ void meetInLoops(int* out, int calls) {
  __shared__ int sums[64];
  const int t = threadIdx.x;
  int sum = 0, call = 0;
  for (; call < t % calls; ++call) sum += __shfl_xor_sync(kAll, t * call, 1);
  for (; call < calls; ++call) sum += 2 * __shfl_xor_sync(kAll, t * call, 1);
  sums[t] = sum;
  __syncthreads();
  out[t] = sums[63 - t];
}

__global__ void meetOtherIteration(int* out, int rounds) {
  const int t = threadIdx.x;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round)
    if (t % rounds == round) out[t] = __shfl_xor_sync(kAll, t + 100 * round, 1);
}

// The odd lanes run one call ahead.
__global__ void meetOutOfStep(int* out) {
  const int t = threadIdx.x;
  int sum = 0;
  if (t & 1) sum += __shfl_xor_sync(kAll, 1, 1);
  sum += 10 * __shfl_xor_sync(kAll, 2, 1);
  if (!(t & 1)) sum += 100 * __shfl_xor_sync(kAll, 3, 1);
  out[t] = sum;
}

// As on AMD's hardware, the inner call is only for the lanes that make it.
__global__ void syncPartOfWarp(int* out, int rounds) {
  __shared__ int cells[64];
  const int t = threadIdx.x;
  cells[t] = t;
  for (int round = 0; round < rounds; ++round) {
    __syncwarp();
    if (t % 32 < 8) {
      const int next = cells[t ^ 1];
      __syncwarp();
      cells[t] = next + 1;
    }
    __syncwarp();
    out[t] += cells[t / 32 * 32];
  }
}

int main() {
  const auto exchanged = results(64, exchangeInBothArms, 1, 64);
  const auto rows = results(64, shuffleBetweenRows, 1, dim3(16, 4), 0);
  const auto gathered = results(64, gatherInSwitch, 1, 64);
  const auto tiles = results(64, meetInTiles, 1, 64, 8);
  const auto loops = results(64, meetInLoops, 1, 64, 4);
  const auto iterations = results(64, meetOtherIteration, 1, 64, 2);
  const auto outOfStep = results(64, meetOutOfStep, 1, 64);
  const auto partial = results(64, syncPartOfWarp, 1, 64, 2);
  for (int t = 0; t < 64; ++t) {
    const int lane = t % 32, first = t - lane;
    EXPECT(exchanged[t] == (lane < 16 ? (t + 16) * 5 + 1 : (t - 16) * 3 + 1000));
    EXPECT(rows[t] == (lane < 16 ? t + 16 + 107 : t + 7));
    int4 want{0, static_cast<int>(0xffu << lane / 8 * 8), 0, -1};
    for (int other = first; other < first + 32; ++other) {
      want.x |= (other % 3 == 0 ? other % 2u : other % 3u - 1) << other % 32;
      want.z += other % 3 == 0 ? other : other % 3 == 1;
    }
    EXPECT(gathered[t] == want);
    EXPECT(tiles[t] == (t % 8 == 7 ? 0 : t % 2 ? t / 8 * 8 + 2 : -(t / 8 * 8 + 1)));
    int sum = 0;
    for (int call = 0; call < 4; ++call) sum += (call < t % 4 ? 1 : 2) * (t ^ 1) * call;
    EXPECT(loops[63 - t] == sum);
    EXPECT(iterations[t] == (t ^ 1) + (t % 2 ? 0 : 100));
    EXPECT(outOfStep[t] == (t % 2 ? 32 : 210));
    EXPECT(partial[t] == 2 * first + 4);
  }
  return pass();
}
