// Kernels that use each of the LLVM intrinsics that CPU drivers are probed for.
#include "check.h"

// Three threads of the last warp are idle, and so is every third one.
__global__ void sumRows(int* out, const int* in, int width, int rows) {
  const int x = threadIdx.x;
  if (x >= width || x % 3 == 0) return;
  for (int y = 0; y < rows; ++y) out[x] += in[y * width + x];
}

__global__ void waitForClock(int* done) {
  const long long start = clock64();
  while (clock64() - start < 1000) {
  }
  *done = 1;
}

int main() {
  constexpr int kWidth = 61, kRows = 4;
  std::vector<int> in(kWidth * kRows), expected(64);
  for (int i = 0; i < kWidth * kRows; ++i) {
    in[i] = i;
    if (i % kWidth % 3 != 0) expected[i % kWidth] += i;
  }
  EXPECT(results(64, sumRows, 1, 64, upload(in), kWidth, kRows) == expected);
  EXPECT(results(1, waitForClock, 1, 1)[0] == 1);
  return pass();
}
