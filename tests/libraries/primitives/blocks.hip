// What a program's own kernels call: hipCUB's collectives, and hipRAND's device API.
#include <hiprand/hiprand_kernel.h>

#include <algorithm>
#include <hipcub/block/block_radix_sort.hpp>
#include <hipcub/block/block_scan.hpp>
#include <hipcub/thread/thread_load.hpp>
#include <hipcub/warp/warp_reduce.hpp>
#include <numeric>

#include "check.h"

constexpr int kThreads = 128;

__global__ void collectives(unsigned* out, unsigned* in) {
  using Sort = hipcub::BlockRadixSort<unsigned, kThreads, 1>;
  using Scan = hipcub::BlockScan<unsigned, kThreads>;
  using Reduce = hipcub::WarpReduce<unsigned>;
  __shared__ Sort::TempStorage sort;
  __shared__ Scan::TempStorage scan;
  __shared__ Reduce::TempStorage reduce[kThreads / warpSize];

  const unsigned value = hipcub::ThreadLoad<hipcub::LOAD_CG>(in + threadIdx.x);
  unsigned keys[] = {value};
  Sort(sort).Sort(keys);
  out[threadIdx.x] = keys[0];
  Scan(scan).InclusiveSum(value, out[kThreads + threadIdx.x]);
  const unsigned sum = Reduce(reduce[threadIdx.x / warpSize]).Sum(value);
  if (threadIdx.x == warpSize) out[2 * kThreads] = sum;
}

constexpr int kSeed = 7, kOffset = 1001;

template <class State>
__global__ void draw(unsigned* out) {
  State state;
  hiprand_init(kSeed, threadIdx.x, kOffset, &state);
  out[threadIdx.x] = hiprand(&state);
}

// The host runs rocRAND's engine, which hipRAND's state is.
template <class State>
std::vector<unsigned> checkedDraws() {
  const std::vector<unsigned> values = results(kThreads, draw<State>, 1, kThreads);
  for (int i = 0; i < kThreads; ++i) {
    State state;
    rocrand_init(kSeed, i, kOffset, &state);
    EXPECT(values[i] == rocrand(&state));
  }
  return values;
}

int main() {
  checkedDraws<hiprandStatePhilox4_32_10_t>();
  if (hasDoubles()) checkedDraws<hiprandStateMRG32k3a_t>();
  const std::vector<unsigned> values = checkedDraws<hiprandStateXORWOW_t>();

  std::vector<unsigned> expected = values;
  std::ranges::sort(expected);
  std::inclusive_scan(values.begin(), values.end(), std::back_inserter(expected));
  const int width = deviceProperties().warpSize;
  expected.push_back(std::reduce(values.begin() + width, values.begin() + 2 * width));
  EXPECT(results(expected.size(), collectives, 1, kThreads, upload(values)) == expected);
  return pass();
}
