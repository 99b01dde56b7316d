// Control flow that takes more convergence barriers than NVIDIA's GPUs have. Their assembler then
// spills some, wrongly, and threads that should have met compute a uniform address twice.
#include "check.h"

constexpr unsigned kThreads = 128, kRows = 24, kDepth = 18;

__host__ __device__ unsigned mixed(unsigned x) {
  x = (x ^ x >> 15) * 0x2c1b3c6du;
  x = (x ^ x >> 12) * 0x297a2d39u;
  return x ^ x >> 15;
}

// Some threads leave before the others meet.
__host__ __device__ unsigned leavesEarly(const unsigned* table, unsigned x) {
  if (x & 1) {
    if (x & 2) return 7;
    x += table[x % kThreads];
  }
  return mixed(mixed(x) + table[x / 4 % kThreads]);
}

template <unsigned Depth>
__host__ __device__ unsigned nested(const unsigned* table, unsigned x) {
  if constexpr (Depth > 0) {
    if (table[(x + Depth) % kThreads] % 16 != 0)
      return mixed(table[nested<Depth - 1>(table, mixed(x)) % kThreads] + x);
  }
  return x;
}

struct EarlyExits {
  __host__ __device__ unsigned operator()(const unsigned* table, unsigned x, unsigned row) const {
    return row < kRows / 2 ? leavesEarly(table, x) : nested<3>(table, x);
  }
};
struct DeepNests {
  __host__ __device__ unsigned operator()(const unsigned* table, unsigned x, unsigned row) const {
    return row % 8 == 1 ? nested<kDepth>(table, x) : x;
  }
};

template <class Form>
__global__ void fillRows(unsigned* out, const unsigned* table, unsigned count) {
#pragma unroll
  for (size_t row = 0; row < kRows; ++row)
    out[row * count + threadIdx.x] = Form()(table, table[(threadIdx.x + row) % kThreads], row);
}

template <class Form>
bool agreesWithHost() {
  std::vector<unsigned> table, expected;
  for (unsigned i = 0; i < kThreads; ++i) table.push_back(mixed(i + 1));
  for (unsigned row = 0; row < kRows; ++row)
    for (unsigned i = 0; i < kThreads; ++i)
      expected.push_back(Form()(table.data(), table[(i + row) % kThreads], row));
  return results(expected.size(), fillRows<Form>, 1, kThreads, upload(table), kThreads) == expected;
}

int main() {
  EXPECT(agreesWithHost<DeepNests>());
  EXPECT(agreesWithHost<EarlyExits>());
  return pass();
}
