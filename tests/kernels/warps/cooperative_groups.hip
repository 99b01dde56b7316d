#include <hip/hip_cooperative_groups.h>

#include "check.h"

namespace cg = cooperative_groups;

// What a thread learns from its group.
struct View {
  unsigned size, rank, last, previous, next, sum, most, before, odd;
  bool operator==(const View&) const = default;
};

template <class Group>
__device__ View viewOf(const Group& group) {
  const unsigned t = cg::this_thread_block().thread_rank();
  group.sync();
  return {group.size(),
          group.thread_rank(),
          group.shfl(t, group.size() - 1),
          group.shfl_up(t, 1),
          group.shfl_down(t, 1),
          cg::reduce(group, t, cg::plus<unsigned>()),
          cg::reduce(group, t, cg::greater<unsigned>()),
          cg::exclusive_scan(group, t),
          static_cast<unsigned>(group.ballot(t % 2))};
}

// Threads of one warp are in a group when their labels are equal.
template <class Label>
void expectGroups(const std::vector<View>& got, Label label) {
  for (unsigned t = 0; t < got.size(); ++t) {
    View want{.previous = t, .next = t};
    for (unsigned other = t / 32 * 32; other < t / 32 * 32 + 32; ++other) {
      if (label(other) != label(t)) continue;
      if (other < t) ++want.rank, want.previous = other, want.before += other;
      if (other > t && want.next == t) want.next = other;
      want.last = want.most = other;
      want.sum += other;
      want.odd |= other % 2 << want.size++;
    }
    EXPECT(got[t] == want);
  }
}

__global__ void viewTiles(View* out) {
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto tile = cg::tiled_partition<8>(warp);
  out[warp.meta_group_rank() * 32 + tile.meta_group_rank() * 8 + tile.thread_rank()] = viewOf(tile);
}

__global__ void viewCoalesced(View* out) {
  if (threadIdx.x % 3 == 0)
    out[threadIdx.x] = viewOf(cg::coalesced_threads());
  else
    out[threadIdx.x] = viewOf(cg::labeled_partition(cg::coalesced_threads(), threadIdx.x % 5));
}

__device__ int sumOver(cg::thread_group group, int* cells, int value) {
  for (unsigned half = group.size() / 2; half > 0; half /= 2) {
    cells[group.thread_rank()] = value;
    group.sync();
    if (group.thread_rank() < half) value += cells[group.thread_rank() + half];
    group.sync();
  }
  return value;
}

__global__ void sumOverAnyGroup(int* out) {
  __shared__ int cells[64];
  const cg::thread_block block = cg::this_thread_block();
  const int t = block.thread_rank();
  const int ofBlock = sumOver(block, cells, t);
  const cg::thread_group tile = cg::tiled_partition(block, 16);
  const int ofTile = sumOver(tile, cells + t / 16 * 16, t);
  if (t == 0) out[4] = ofBlock;
  if (tile.thread_rank() == 0) out[t / 16] = ofTile;
}

// In each round every thread takes the value of one in another block.
__global__ void rotateGrid(int* cells, int rounds) {
  const cg::grid_group grid = cg::this_grid();
  const cg::multi_grid_group grids = cg::this_multi_grid();
  cells[grid.thread_rank()] = grids.thread_rank() * grids.num_grids() + grids.grid_rank();
  for (int round = 0; round < rounds; ++round) {
    grid.sync();
    const int value = cells[(grid.thread_rank() + blockDim.x + 1) % grid.size()];
    grid.sync();
    cells[grid.thread_rank()] = value;
  }
}

__global__ void rankOddThreads(unsigned* ranks) {
  if (threadIdx.x % 2 == 0) return;
  ranks[threadIdx.x / 2] = cg::tiled_partition(cg::this_thread_block(), 4).thread_rank();
}

void testGridSync() {
  const hipDeviceProp_t device = deviceProperties();
  if (!device.cooperativeLaunch) {
    std::puts("Skipping grid.sync(): this device keeps only one block resident");
    return;
  }
  int threads = 64, rounds = 20, perMultiprocessor = 0;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&perMultiprocessor, rotateGrid, threads, 0));
  const int blocks = perMultiprocessor * device.multiProcessorCount, count = blocks * threads;
  EXPECT(blocks >= 2 && perMultiprocessor >= 1);

  int* cells = upload(std::vector<int>(count));
  void* arguments[] = {&cells, &rounds};
  for (int launch = 0; launch < 3; ++launch) {
    OK(hipLaunchCooperativeKernel(rotateGrid, blocks, threads, arguments, 0, nullptr));
    const auto got = download(cells, count);
    for (int i = 0; i < count; ++i) EXPECT(got[i] == (i + rounds * (threads + 1)) % count);
  }
  EXPECT(hipLaunchCooperativeKernel(rotateGrid, blocks + 1, threads, arguments, 0, nullptr) ==
         hipErrorCooperativeLaunchTooLarge);
  EXPECT(hipGetLastError() == hipErrorCooperativeLaunchTooLarge);
  // An ordinary launch that would wait for ever is refused too.
  rotateGrid<<<blocks + 1, threads>>>(cells, rounds);
  EXPECT(hipGetLastError() == hipErrorCooperativeLaunchTooLarge);
}

int main() {
  expectGroups(results(96, viewTiles, 1, {12, 8}), [](unsigned t) { return t / 8; });
  expectGroups(results(64, viewCoalesced, 1, 64),
               [](unsigned t) { return t % 3 == 0 ? 5 : t % 5; });
  EXPECT(results(5, sumOverAnyGroup, 1, 64) == (std::vector<int>{120, 376, 632, 888, 2016}));
  EXPECT(results(3, rankOddThreads, 1, 6) == (std::vector<unsigned>{1, 3, 1}));
  testGridSync();
  return pass();
}
