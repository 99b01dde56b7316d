// Shuffles, votes, matches and reductions, in blocks of every shape.
#include <algorithm>

#include "check.h"

using Mask = unsigned long long;

#if defined(__HIP_DEVICE_COMPILE__)
static_assert(__HIP_ARCH_HAS_WARP_SHUFFLE__ == 1);
#else
static_assert(__HIP_ARCH_HAS_WARP_SHUFFLE__ == 0);
#endif

__device__ int threadInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

struct Seen {
  int lane, first, before;
  uint3 index, shape;
  Mask active, odd;
  int any, all;
  unsigned oddBelow;
};

__global__ void look(Seen* out) {
  const int t = threadInBlock();
  __builtin_amdgcn_s_sleep(1);
  out[t] = {static_cast<int>(__lane_id()),
            __shfl(t, 0),
            __shfl_up(t, 1),
            threadIdx,
            blockDim,
            __activemask(),
            __ballot(t % 2),
            __any(t == 40),
            __all(t != 40),
            __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(0xaaaaaaaa, 100))};
}

void testShapes() {
  const int most = std::min(1000, deviceProperties().maxThreadsPerBlock);
  for (const dim3 shape : {dim3(16, 16), dim3(10, 5), dim3(48), dim3(most), dim3(3, 5, 7)}) {
    const int count = shape.x * shape.y * shape.z;
    const auto got = results(count, look, 1, shape);
    for (int t = 0; t < count; ++t) {
      const Mask lanes = (1ull << std::min(32, count - t / 32 * 32)) - 1;
      EXPECT(got[t].index == make_uint3(t % shape.x, t / shape.x % shape.y, t / shape.x / shape.y));
      EXPECT(got[t].shape == make_uint3(shape.x, shape.y, shape.z));
      EXPECT(got[t].lane == t % 32 && got[t].first == t / 32 * 32);
      EXPECT(got[t].before == (t % 32 ? t - 1 : t));
      EXPECT(got[t].active == lanes && got[t].odd == (lanes & 0xaaaaaaaa));
      EXPECT(got[t].oddBelow == 100u + t % 32 / 2);
      EXPECT(got[t].any == (t / 32 == 1) && got[t].all == (t / 32 != 1));
    }
  }
}

template <class T>
__host__ __device__ T valueOf(int t) {
  return static_cast<T>(sizeof(T) == 8 ? t * 0x100000001l : t - 64);
}

template <class T>
__device__ bool movesWhole(int t, int width) {
  const T own = valueOf<T>(t);
  const int first = t / width * width, place = t % width;
  bool right = __shfl(own, 37, width) == valueOf<T>(first + 37 % width);
  right &= __shfl_up(own, 3, width) == valueOf<T>(place >= 3 ? t - 3 : t);
  right &= __shfl_down(own, 2, width) == valueOf<T>(place + 2 < width ? t + 2 : t);
  // A lane may read from an earlier group, but not from a later one.
  right &= __shfl_xor(own, 4, width) == valueOf<T>((t ^ 4) < first + width ? t ^ 4 : t);
  return right;
}

template <class... Types>
__global__ void moveTypes(int* out) {
  for (int width = 1; width <= 32; width *= 2)
    out[threadIdx.x] += (movesWhole<Types>(threadIdx.x, width) + ...);
}

void testTypesAndWidths() {
  EXPECT(results(64, moveTypes<short, float, unsigned long>, 1, 64) == std::vector<int>(64, 18));
  if (hasDoubles()) EXPECT(results(64, moveTypes<double>, 1, 64) == std::vector<int>(64, 6));
}

struct Gathered {
  Mask matching, allSame;
  int sum, least, wasSame;
  unsigned bits;
};

__host__ __device__ bool takesPart(int t) { return t % 7 != 2 && t % 5 != 0; }
__host__ __device__ long keyOf(int t) { return t < 32 ? 5 : (t % 3l) << 40; }

__global__ void gather(Gathered* out) {
  const int t = threadIdx.x;
  const Mask mask = __ballot(takesPart(t));
  if (!takesPart(t)) return;
  out[t].matching = __match_any_sync(mask, keyOf(t));
  out[t].allSame = __match_all_sync(mask, keyOf(t), &out[t].wasSame);
  out[t].sum = __reduce_add_sync(mask, t);
  out[t].least = __reduce_min_sync(mask, -t);
  out[t].bits = __reduce_or_sync(mask, 1u << t % 32);
}

void testMatchesAndReductions() {
  const int count = 84;
  const auto got = results(count, gather, 1, count);
  for (int t = 0; t < count; ++t) {
    if (!takesPart(t)) continue;
    Gathered want{};
    for (int other = t / 32 * 32; other < std::min(count, t / 32 * 32 + 32); ++other) {
      if (!takesPart(other)) continue;
      want.matching |= Mask{keyOf(other) == keyOf(t)} << other % 32;
      want.sum += other;
      want.least = -other;
      want.bits |= 1u << other % 32;
    }
    EXPECT(got[t].matching == want.matching && got[t].bits == want.bits);
    EXPECT(got[t].sum == want.sum && got[t].least == want.least);
    EXPECT(got[t].wasSame == (t < 32) && got[t].allSame == (t < 32 ? want.bits : 0));
  }
}

// Warps loop different numbers of times, and lanes drop out as they go.
__global__ void countSurvivors(int* out) {
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  for (int round = 0; round < 3 * warp; ++round) {
    if (lane < 4 * round) break;
    out[threadIdx.x] += __popcll(__activemask()) + __shfl(lane * round, 31);
  }
}

void testLoopsOfDifferentLengths() {
  const auto got = results(128, countSurvivors, 1, 128);
  for (int t = 0; t < 128; ++t) {
    int want = 0;
    for (int round = 0; round < t / 32 * 3 && t % 32 >= 4 * round; ++round)
      want += 32 - 4 * round + 31 * round;
    EXPECT(got[t] == want);
  }
}

int main() {
  testShapes();
  testTypesAndWidths();
  testMatchesAndReductions();
  testLoopsOfDifferentLengths();
  return pass();
}
