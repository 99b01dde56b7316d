// Recursion has as much stack as hipLimitStackSize gives it, and aborts the thread past that.
#include "check.h"

__host__ __device__ int inner(int depth) {
  return depth == 0 ? 1 : (inner(depth - 1) * 5 + depth) % 97;
}

struct alignas(64) Line {
  int values[16];
};
// Its frames are aligned beyond the stack, and it runs another recursion on top of its own.
__host__ __device__ int walk(int depth, int seed, const Line* above) {
  if (depth == 0) return inner(seed % 50 + 300);
  Line line;
  for (int i = 0; i < 16; ++i) line.values[i] = depth + i;
  const int misaligned = reinterpret_cast<size_t>(above) % alignof(Line);
  const int below = walk(depth - 1, seed, &line);
  return (below * 3 + line.values[below % 16] + (above ? above->values[seed % 16] : 0) +
          misaligned) %
         1001;
}
__global__ void run(int* out, int depth) { out[threadIdx.x] = walk(depth, threadIdx.x, nullptr); }

void expectRight(int depth) {
  const auto got = results(64, run, 1, 64, depth);
  for (int t = 0; t < 64; ++t) EXPECT(got[t] == walk(depth, t, nullptr));
}

int main() {
  expectRight(20);
  OK(hipDeviceSetLimit(hipLimitStackSize, 64 << 10));
  expectRight(300);
  run<<<1, 1>>>(upload(std::vector<int>(1)), 1000);
  EXPECT(hipDeviceSynchronize() == hipErrorAssert);
  return pass();
}
