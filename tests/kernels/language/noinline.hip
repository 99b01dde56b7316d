// Functions that stay functions: what they can take, return and reach.
#include <algorithm>
#include <cassert>

#include "check.h"

#define CALLED __host__ __device__ __attribute__((noinline))
#define CALLED_ON_DEVICE __device__ __attribute__((noinline))

constexpr int kThreads = 70;  // ends within a warp

struct Wide {
  int values[9];
  char tag;
};
using Bytes = unsigned char __attribute__((ext_vector_type(3)));

CALLED Wide rotated(Wide wide, int by) {
  const int first = wide.values[by % 9];
  wide.values[by % 9] = wide.values[0];
  wide.values[0] = first;
  return wide;
}
CALLED float2 halves(float x) { return {x / 2, x - x / 2 + 1}; }
CALLED Bytes swapped(Bytes bytes, bool reverses) { return reverses ? bytes.zyx : bytes; }
CALLED __int128 shifted(__int128 x, unsigned _BitInt(7) by) { return x << by; }
CALLED _Float16 twice(_Float16 x) { return x + x; }
CALLED bool isOdd(short x) { return x & 1; }
// These have the names of OpenCL's built-ins.
CALLED float dot(float a, float b) { return a - b; }
CALLED int mad24(int a, int b, int c) { return a ^ b ^ c; }

CALLED int mixTypes(int t) {
  const Wide wide{{t, 1, 2, 3, 4, 5, 6, 7, 8}, 'w'};
  const Wide other = rotated(wide, t);
  const Bytes bytes = swapped(Bytes{1, 2, static_cast<unsigned char>(t)}, isOdd(short(t)));
  return other.values[0] + 10 * wide.values[0] + other.tag + int(halves(4.f * t).y) + bytes.x +
         int(shifted(t, 70) >> 68) + int(twice(_Float16(t))) + int(dot(9, 2)) + mad24(t, 6, 3);
}
__global__ void types(int* out) { out[threadIdx.x] = mixTypes(threadIdx.x); }

void testTypes() {
  const auto got = results(kThreads, types, 1, kThreads);
  for (int t = 0; t < kThreads; ++t) EXPECT(got[t] == mixTypes(t));
}

// One function takes pointers to every kind of memory.
CALLED_ON_DEVICE int* bump(int* cell, const int* by) {
  *cell += *by;
  return cell;
}

__device__ int counter;
__constant__ int steps[] = {3, 5};

CALLED_ON_DEVICE int* ownTile() {
  __shared__ int tile[kThreads];
  return tile + threadIdx.x;
}
CALLED_ON_DEVICE int* ownDynamic() {
  extern __shared__ int dynamic[];
  return dynamic + threadIdx.x;
}
CALLED_ON_DEVICE int place() { return blockIdx.x * blockDim.x + threadIdx.x; }
CALLED_ON_DEVICE void count() { atomicAdd(&counter, steps[1]); }

__global__ void spaces(int* out) {
  int own = place();
  *ownTile() = 100;
  *ownDynamic() = 1000;
  bump(ownTile(), &own);
  bump(ownDynamic(), &steps[0]);
  bump(&own, ownTile());
  bump(out + place(), bump(&own, ownDynamic()));
  bump(out + place(), &steps[1]);
  if (threadIdx.x % 2) count();
}

void testAddressSpaces() {
  int* out = upload(std::vector<int>(2 * kThreads));
  spaces<<<2, kThreads, kThreads * sizeof(int)>>>(out);
  const auto got = download(out, 2 * kThreads);
  for (int i = 0; i < 2 * kThreads; ++i) EXPECT(got[i] == 2 * i + 1108);
  int total = 0;
  OK(hipMemcpyFromSymbol(&total, counter, sizeof total));
  EXPECT(total == 5 * kThreads);
}

// Lanes enter it apart, leave it at different times, and keep arrays of their own.
CALLED int collatz(int n, int limit) {
  int seen[8] = {};
  for (int step = 0; step < limit; ++step) {
    if (n == 1) return step + seen[step % 8];
    seen[n % 8] += step;
    n = n % 2 ? 3 * n + 1 : n / 2;
  }
  return -seen[n % 8];
}
CALLED int diverge(int t) {
  int sum = collatz(27, 5);
  for (int i = 0; i < t % 4; ++i) sum += t % 3 ? collatz(t + i, 20) : collatz(7, t);
  return sum;
}
__global__ void paths(int* out) {
  out[threadIdx.y * blockDim.x + threadIdx.x] = diverge(threadIdx.y * blockDim.x + threadIdx.x);
}

void testDivergence() {
  for (const dim3 block : {dim3(64), dim3(7, 9)}) {
    const int threads = block.x * block.y;
    const auto got = results(threads, paths, 1, block);
    for (int t = 0; t < threads; ++t) EXPECT(got[t] == diverge(t));
  }
}

CALLED_ON_DEVICE int sumOfWarp(int x) {
  for (int step = 16; step > 0; step /= 2) x += __shfl_xor(x, step);
  return x;
}
CALLED_ON_DEVICE int activeLanes() { return __popcll(__ballot(1)); }
CALLED_ON_DEVICE int fromMirror(int* tile, int x) {
  tile[threadIdx.x] = x;
  __syncthreads();
  x = tile[blockDim.x - 1 - threadIdx.x];
  __syncthreads();
  return x;
}
CALLED_ON_DEVICE void put(int* tile, int x) { tile[threadIdx.x] = x; }
CALLED_ON_DEVICE int getNeighbour(const int* tile) { return tile[threadIdx.x ^ 1]; }

__global__ void together(int* out) {
  __shared__ int tile[64];
  const int t = threadIdx.x;
  int x = fromMirror(tile, sumOfWarp(t));
  if (t % 4 == 0) x += 10000 * activeLanes();
  put(tile, x);
  out[t] = getNeighbour(tile);
}

void testWarpsAndBarriers() {
  const auto got = results(64, together, 1, 64);
  for (int t = 0; t < 64; ++t) EXPECT(got[t] == (t < 32 ? 1520 : 496) + (t % 4 == 1 ? 80000 : 0));
}

CALLED_ON_DEVICE void await(int* flag) {
  while (atomicAdd(flag, 0) == 0) {
  }
}
__global__ void handOver(int* out) {
  if (threadIdx.x == 0) await(out), out[1] = 7;
  if (threadIdx.x == 127) atomicExch(out, 1);
}

// Too large for a CPU thread's stack, with a frame above and a frame below.
CALLED int fillAndPick(int seed, int (*below)(int)) {
  int table[20000];
  for (int i = 0; i < 20000; ++i) table[i] = i ^ seed;
  return table[below(seed) % 20000];
}
CALLED int pickSmall(int seed) {
  int table[5000];
  for (int i = 0; i < 5000; ++i) table[i] = 3 * i + seed;
  return table[seed * 61 % 5000];
}
__global__ void largeFrames(int* out) { out[threadIdx.x] = fillAndPick(threadIdx.x, pickSmall); }

CALLED_ON_DEVICE int checked(int x) {
  assert(x != 3);
  return x;
}
CALLED_ON_DEVICE void storeChecked(int* out) { out[threadIdx.x] = checked(threadIdx.x) + 1; }
__global__ void failing(int* out) {
  storeChecked(out);
  out[4 + threadIdx.x] = 1;
}

// The thread that fails goes no further, in its function or in those that called it.
void testAbort() {
  int* out;
  OK(hipHostMalloc(&out, 8 * sizeof(int)));
  std::fill_n(out, 8, 0);
  failing<<<1, 4>>>(out);
  EXPECT(hipDeviceSynchronize() == hipErrorAssert);
  EXPECT(out[3] == 0 && out[7] == 0);
}

int main() {
  testTypes();
  testAddressSpaces();
  testDivergence();
  testWarpsAndBarriers();
  EXPECT(results(2, handOver, 1, 128)[1] == 7);
  const auto picked = results(32, largeFrames, 1, 32);
  for (int t = 0; t < 32; ++t) EXPECT(picked[t] == fillAndPick(t, pickSmall));
  testAbort();
  return pass();
}
