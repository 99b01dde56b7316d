// Inline PTX, against models that follow NVIDIA's manual, and tiles of several warps.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <random>

#include "check.h"

namespace cg = cooperative_groups;

template <class Bit>
unsigned fromBits(Bit bit) {
  unsigned word = 0;
  for (unsigned i = 0; i < 32; ++i) word |= (bit(i) & 1) << i;
  return word;
}

unsigned lop3(unsigned a, unsigned b, unsigned c, unsigned table) {
  return fromBits(
      [=](unsigned i) { return table >> ((a >> i & 1) * 4 + (b >> i & 1) * 2 + (c >> i & 1)); });
}

unsigned prmt(unsigned a, unsigned b, unsigned c) {
  return fromBits([=](unsigned i) {
    const unsigned selector = c >> i / 8 * 4;
    return ((unsigned long)b << 32 | a) >> (selector % 8 * 8 + (selector & 8 ? 7 : i % 8));
  });
}

unsigned bfe(unsigned a, unsigned place, unsigned length, bool isSigned) {
  const unsigned sign = isSigned && length ? a >> std::min(place + length - 1, 31u) : 0;
  return fromBits(
      [=](unsigned i) { return i < length && place + i <= 31 ? a >> (place + i) : sign; });
}

unsigned bfi(unsigned a, unsigned b, unsigned place, unsigned length) {
  return fromBits(
      [=](unsigned i) { return i >= place && i - place < length ? a >> (i - place) : b >> i; });
}

unsigned dp4a(unsigned a, unsigned b, unsigned sum) {
  for (int shift = 0; shift < 32; shift += 8)
    sum += (signed char)(a >> shift) * (signed char)(b >> shift);
  return sum;
}

#define PTX(text, x, y, z)                        \
  [=] {                                           \
    unsigned d;                                   \
    asm(text : "=r"(d) : "r"(x), "r"(y), "r"(z)); \
    return d;                                     \
  }()

// X(on the device, on the host), of the words a, b and c in thread t.
#define CASES(X)                                                                      \
  X(PTX("mov.u32 %0, %laneid;", a, b, c), t % 32)                                     \
  X(PTX("mov.u32 %0, %%lanemask_le;", a, b, c), (2ul << t % 32) - 1)                  \
  X(PTX("{\n\tmov.u32 %0, %%tid.x; // the thread\n}", a, b, c), t)                    \
  X(PTX("lop3.b32 %0, %1, %2, %3, 0xe2;", a, b, c), lop3(a, b, c, 0xe2))              \
  X(PTX("prmt.b32 %0, %1, %2, %3;", a, b, c), prmt(a, b, c))                          \
  X(PTX("bfe.u32 %0, %1, %2, %3;", a, b % 40, c % 40), bfe(a, b % 40, c % 40, false)) \
  X(PTX("bfe.s32 %0, %1, %2, %3;", a, b % 40, c % 40), bfe(a, b % 40, c % 40, true))  \
  X(PTX("bfi.b32 %0, %1, %2, %3, 9;", a, b, c % 40), bfi(a, b, c % 40, 9))            \
  X(PTX("shf.r.wrap.b32 %0, %1, %2, %3; brev.b32 %0, %0;", a, b, c),                  \
    __builtin_bitreverse32(((unsigned long)b << 32 | a) >> c % 32))                   \
  X(PTX("dp4a.s32.s32 %0, %1, %2, %3;", a, b, c), dp4a(a, b, c))                      \
  X(__dp4a(int(a), int(b), int(c)), dp4a(a, b, c))

#define ONE(device, host) +1
constexpr unsigned kCases = 0 CASES(ONE);

__global__ void instructions(unsigned* out, const uint3* in) {
  const auto [a, b, c] = in[threadIdx.x];
  out += threadIdx.x * kCases;
#define COMPUTE(device, host) *out++ = device;
  CASES(COMPUTE)
}

__global__ void accesses(float* out, const float* in) {
  float4 v;
  float last;
  unsigned long before, after;
  unsigned low, high;
  asm volatile("mov.u64 %0, %clock64;" : "=l"(before));
  asm volatile("prefetch.global.L2 [%0];" ::"l"(in));
  asm("ld.global.nc.L2::128B.v4.f32 {%0, %1, %2, %3}, [%4];"
      : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w)
      : "l"(in));
  asm volatile("ld.acquire.gpu.f32 %0, [%1 + 16];" : "=f"(last) : "l"(in) : "memory");
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(last));
  asm volatile("st.global.cs.v2.f32 [%0], {%1, %2};" ::"l"(out), "f"(v.w), "f"(v.y));
  asm volatile("st.cg.f32 [%0+8], %1; membar.gl; bar.sync 0;" ::"l"(out), "f"(rintf(last))
               : "memory");
  asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : "l"(7ul << 32 | (unsigned long)v.z));
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(after));
  out[3] = after >= before ? 10 * high + low : 0;
}

// The tiles take different numbers of rounds.
__global__ void wideTiles(int4* out) {
  __shared__ cg::block_tile_memory<512> memory;
  __shared__ int cells[512];
  const auto tile = cg::tiled_partition<128>(cg::this_thread_block(memory));
  const int t = threadIdx.x;
  int value = t;
  for (unsigned round = 0; round <= tile.meta_group_rank(); ++round) {
    cells[t] = value;
    tile.sync();
    value = cells[t - tile.thread_rank() + (t + 40) % 128];
    cg::sync(static_cast<const cg::thread_group&>(tile));
  }
  out[t] = {value, cg::reduce(tile, t, cg::plus<int>()), cg::exclusive_scan(tile, 2),
            tile.shfl(t, 100) + 1000 * tile.any(t == 200) + 10000 * tile.all(t != 300)};
}

// One warp of a tile produces, and the other consumes, in loops of their own.
__global__ void tileAcrossBranches(int* out, int rounds) {
  __shared__ int cell;
  const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  if (threadIdx.x < 32) {
    for (int round = 1; round <= rounds; ++round) {
      cell = round;
      tile.sync();
      tile.sync();
    }
  } else {
    for (int round = 0; round < rounds; ++round) {
      tile.sync();
      out[threadIdx.x] = out[threadIdx.x] * 10 + cell;
      tile.sync();
    }
  }
}

int main() {
  std::mt19937 random(1);
  std::vector<uint3> in;
  while (in.size() < 256) in.emplace_back(random(), random(), random());
  const auto got = results(in.size() * kCases, instructions, 1, in.size(), upload(in));
  const unsigned* next = got.data();
  for (unsigned t = 0; t < in.size(); ++t) {
    const auto [a, b, c] = in[t];
#define COMPARE(device, host) EXPECT(*next++ == unsigned(host));
    CASES(COMPARE)
  }

  EXPECT((results(4, accesses, 1, 1, upload<float>({1, 2, 3, 4, 5})) ==
          std::vector<float>{4, 2, 32, 73}));

  const auto tiles = results(512, wideTiles, 2, 512);
  for (int t = 0; t < 512; ++t) {
    const int place = t / 128, first = place * 128;
    EXPECT(tiles[t] == int4(first + (t + 40 * (place + 1)) % 128, first * 128 + 127 * 64,
                            t % 128 * 2, first + 100 + 1000 * (place == 1) + 10000 * (place != 2)));
  }
  EXPECT(results(64, tileAcrossBranches, 1, 64, 3)[40] == 123);
  return pass();
}
