// Loops with several entries, by `goto` and by Duff's device.
#include "check.h"

__host__ __device__ unsigned jumpIn(const int* in, int t) {
  unsigned sum = 0;
  int i = 0;
  if (t & 1) goto middle;
  while (i < in[t]) {
    sum += in[i];
  middle:
    sum = sum * 3 + 1;
    ++i;
  }
  return sum;
}

// Calls step() `count` times, which is at least once.
template <class Step>
__host__ __device__ void duff(int count, Step step) {
  int rounds = (count + 2) / 3;
  switch (count % 3) {
    case 0:
      do {
        step();
        [[fallthrough]];
        case 2:
          step();
          [[fallthrough]];
        case 1:
          step();
      } while (--rounds > 0);
  }
}

__host__ __device__ unsigned nested(const int* in, int t) {
  unsigned sum = 0;
  duff(in[t] + 1, [&] { sum = sum * 5 + jumpIn(in, (sum + t) % 64); });
  return sum;
}

__global__ void walk(uint2* out, const int* in) {
  out[threadIdx.x] = {jumpIn(in, threadIdx.x), nested(in, threadIdx.x)};
}

__global__ void rotateBlock(int* out, const volatile int* count) {
  __shared__ int cells[64];
  int value = threadIdx.x;
  duff(*count, [&] {
    cells[threadIdx.x] = value;
    __syncthreads();
    value = cells[(threadIdx.x + 1) % 64];
    __syncthreads();
  });
  out[threadIdx.x] = value;
}

// The warps enter at different places.
__global__ void rotateWarps(int* out, int count) {
  int value = threadIdx.x;
  duff(count + threadIdx.x / 32, [&] { value = __shfl(value, threadIdx.x + 1); });
  out[threadIdx.x] = value;
}

int main() {
  std::vector<int> in(64);
  for (int i = 0; i < 64; ++i) in[i] = i % 11;
  const auto walked = results(64, walk, 1, 64, upload(in));
  const auto block = results(64, rotateBlock, 1, 64, upload(std::vector{8}));
  const auto warps = results(64, rotateWarps, 1, 64, 7);
  for (int t = 0; t < 64; ++t) {
    EXPECT(walked[t] == make_uint2(jumpIn(in.data(), t), nested(in.data(), t)));
    EXPECT(block[t] == (t + 8) % 64);
    EXPECT(warps[t] == t / 32 * 32 + (t + 7 + t / 32) % 32);
  }
  return pass();
}
