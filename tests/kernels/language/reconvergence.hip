// Control flow that takes more convergence barriers than NVIDIA's GPUs have. Their assembler then
// spills some, wrongly, and threads that should have met count a uniform loop's rounds twice.
#include <utility>

#include "check.h"

constexpr unsigned kThreads = 128;

__host__ __device__ __forceinline__ unsigned mixed(unsigned x) {
  x = (x ^ x >> 15) * 0x2c1b3c6du;
  x = (x ^ x >> 12) * 0x297a2d39u;
  return x ^ x >> 15;
}

// Some threads leave before the others meet.
__host__ __device__ __forceinline__ unsigned leavesEarly(unsigned x) {
  if (x & 1) {
    if (x & 2) return 7;
    x = mixed(x);
  }
  return mixed(mixed(x));
}

template <unsigned Depth>
__host__ __device__ __forceinline__ unsigned nested(unsigned x) {
  if constexpr (Depth > 0) {
    if (x % (Depth > 4 ? 16 : 4) != 0) return mixed(nested<Depth - 1>(mixed(x)) + x);
    return mixed(mixed(x + Depth));
  }
  return x;
}

template <unsigned Exits, unsigned Depth>
__host__ __device__ __forceinline__ unsigned cell(unsigned x, unsigned row) {
  if (row < Exits) return leavesEarly(mixed(x + row));
  return row < Exits + 2 ? nested<Depth>(mixed(x + row)) : x + row;
}

template <unsigned Exits, unsigned Depth, size_t... Rows>
__global__ void fillRows(size_t* out, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
#pragma nounroll
  for (unsigned round = 0; round < count / 64; ++round) {
    ((out[(round * sizeof...(Rows) + Rows) * count + i] += cell<Exits, Depth>(i + round, Rows)),
     ...);
  }
}

template <unsigned Exits, unsigned Depth, size_t... Rows>
bool agreesWithHost(std::index_sequence<Rows...>) {
  std::vector<size_t> expected;
  for (const unsigned round : {0, 1})
    for (const unsigned row : {Rows...})
      for (unsigned i = 0; i < kThreads; ++i)
        expected.push_back(cell<Exits, Depth>(i + round, row));
  return results(expected.size(), fillRows<Exits, Depth, Rows...>, 2, 64, kThreads) == expected;
}

int main() {
  EXPECT((agreesWithHost<0, 16>(std::make_index_sequence<6>())));
  EXPECT((agreesWithHost<1, 14>(std::make_index_sequence<7>())));
  EXPECT((agreesWithHost<11, 3>(std::make_index_sequence<17>())));
  return pass();
}
