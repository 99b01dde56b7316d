// Cycles with several entries, which only goto and switch can make.
#include "check.h"

// One of the two entries is a loop by itself.
__host__ __device__ unsigned twoEntries(unsigned x) {
  int rounds = 0;
  if (x & 1) goto second;
first:
  x = x * 5 + 1;
  if (x & 4) goto first;
second:
  x = x * 13 + 7;
  if ((x & 48) && ++rounds < 5) goto first;
  return x;
}

__host__ __device__ unsigned duffsDevice(unsigned count) {
  unsigned sum = 1, rounds = (count + 2) / 3;
  switch (count % 3) {
    case 0:
      do {
        sum = sum * 3 + 1;
        [[fallthrough]];
        case 2:
          do sum = sum * 5 + 3;
          while (sum & 8);
          [[fallthrough]];
        case 1:
          sum ^= rounds;
      } while (--rounds > 0);
  }
  return sum;
}

__global__ void run(unsigned* out) {
  out[threadIdx.x] = twoEntries(threadIdx.x) + duffsDevice(threadIdx.x + 1);
}

int main() {
  constexpr unsigned kThreads = 64;
  const std::vector<unsigned> got = results(kThreads, run, 1, kThreads);
  for (unsigned t = 0; t < kThreads; ++t) EXPECT(got[t] == twoEntries(t) + duffsDevice(t + 1));
  return pass();
}
