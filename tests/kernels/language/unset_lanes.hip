// Variables that only some lanes have set may reach shuffles and votes, as in Kokkos and rocPRIM.
#include "check.h"

#pragma clang diagnostic ignored "-Wsometimes-uninitialized"

constexpr unsigned kValid = 11;

struct Mixed {
  bool flag;
  short small;
  float real;
  long long wide;
};
enum class Colour : unsigned char { Red, Green };

template <class T>
__device__ T passOn(T value) {
  return value;
}
template <class T>
__device__ __attribute__((noinline)) T fromLane(T value, int lane) {
  return __shfl(passOn(value), lane);
}

// Each atomic counts the lanes that really run the assignment.
template <class T>
__global__ void ticket(int* out) {
  T mine;
  if (threadIdx.x == 0) {
    const int number = atomicAdd(&out[32], 1) + 1;
    mine = T(number);
  }
  out[threadIdx.x] = int(__shfl(mine, 0)) + int(fromLane(mine, 0));
}

__global__ void structure(int* out) {
  Mixed mine;
  if (threadIdx.x == 3) {
    mine.flag = atomicAdd(&out[32], 1) == 0;
    mine.wide = 1;
  }
  const Mixed theirs = fromLane(mine, 3);
  out[threadIdx.x] = theirs.flag + int(theirs.wide);
}

__global__ void pointerInArray(int* out) {
  int* places[4];
#pragma unroll
  for (unsigned i = 0; i < 4; ++i)
    if (threadIdx.x == i) places[i] = out + i + atomicAdd(&out[32], i == 0) * 0;
  out[threadIdx.x] = int(__shfl(places[2], 2) - out);
}

__global__ void votes(int* out, unsigned valid) {
  bool odd;
  float x;
  if (threadIdx.x < valid) {
    odd = threadIdx.x % 2;
    x = float(threadIdx.x);
    atomicAdd(&out[32], 1);
  }
  const unsigned long long lanes = (1ull << valid) - 1;
  out[threadIdx.x] = __popcll(__ballot(passOn(odd)) & lanes) * 100 +
                     __popcll(__ballot(erfinvf(x / 16) > 0.1f) & lanes);
}

// The unset lanes also compute and branch, but nobody uses their results.
__global__ void scan(int* out, unsigned valid) {
  int x;
  if (threadIdx.x < valid) x = 20 - threadIdx.x + atomicAdd(&out[32], 1) * 0;
  for (unsigned step = 1; step < 32; step *= 2) {
    const int left = __shfl_up(x, step);
    if (passOn(left) > x) x = left;
  }
  out[threadIdx.x] = __shfl(x, valid - 1);
}

std::vector<int> expected(int inEachLane, int assignments) {
  std::vector<int> all(32, inEachLane);
  all.push_back(assignments);
  return all;
}

int main() {
  for (auto* kernel : {ticket<unsigned>, ticket<bool>, ticket<Colour>, ticket<float>,
                       ticket<long long>, structure, pointerInArray})
    EXPECT(results(33, kernel, 1, 32) == expected(2, 1));
  if (hasDoubles()) EXPECT(results(33, ticket<double>, 1, 32) == expected(2, 1));
  EXPECT(results(33, votes, 1, 32, kValid) == expected(509, kValid));
  EXPECT(results(33, scan, 1, 32, kValid) == expected(20, kValid));
  return pass();
}
