// What AMD's GPUs allow beyond HIP's documentation, and real projects count on.
#include <algorithm>
#include <cstdint>

#include "check.h"

// As ggml launches a product with many columns.
__global__ void numberBlocks(unsigned* out, dim3 grid) {
  const bool seesGrid = gridDim.x == grid.x && gridDim.y == grid.y && gridDim.z == grid.z;
  const unsigned block = (blockIdx.z * grid.y + blockIdx.y) * grid.x + blockIdx.x;
  if (seesGrid) atomicAdd(out + block, block + threadIdx.y);
}

void checkLongGrids() {
  for (const dim3 grid : {dim3(2, 3, 2), dim3(2, 140'000, 1), dim3(1, 2, 66'000), dim3(3, 2, 2)}) {
    const unsigned blocks = grid.x * grid.y * grid.z;
    const std::vector<unsigned> got = results(blocks, numberBlocks, grid, dim3(1, 2), grid);
    for (unsigned block = 0; block < blocks; ++block) EXPECT(got[block] == 2 * block + 1);
  }
}

// As Kokkos picks the scratch memory of an empty league.
__global__ void takeRemainders(int64_t* out, int64_t wide, int narrow) {
  const int64_t league = out[0];
  out[1] = wide % league;
  out[2] = narrow % static_cast<int>(league);
  out[3] = static_cast<unsigned>(narrow * 3) % static_cast<unsigned>(league);
}

void checkRemaindersByZero() {
  EXPECT(results(4, takeRemainders, 1, 1, 0, 0) == std::vector<int64_t>(4));
}

// As in Kokkos's teams: one thread takes a lock for the block, if the launch asks for it.
__global__ void sumUnderLock(int* out, int* lock, bool locks) {
  if (locks) {
    if (threadIdx.x == 0) {
      while (atomicCAS(lock, 0, 1) != 0) {
      }
    }
    __syncthreads();
  }
  int sum = static_cast<int>(threadIdx.x);
  for (int step = 1; step < warpSize; step *= 2) sum += __shfl_xor(sum, step);
  if (threadIdx.x % warpSize == 0) atomicAdd(out, sum);
  if (locks) {
    __syncthreads();
    if (threadIdx.x == 0) atomicExch(lock, 0);
  }
}

void checkWavesAfterLock() {
  int* lock = upload(std::vector<int>(1));
  for (const bool locks : {false, true})
    EXPECT(results(1, sumUnderLock, 3, 128, lock, locks)[0] == 3 * 127 * 64);
}

int main() {
  checkLongGrids();
  checkRemaindersByZero();
  checkWavesAfterLock();
  return pass();
}
