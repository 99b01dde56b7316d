// AMD's built-ins and inline assembly that work within a thread, against models that follow the
// pseudo-code of AMD's ISA manuals.
#include <hip/hip_fp16.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "check.h"

using Halves = _Float16 __attribute__((ext_vector_type(2)));
using Shorts = short __attribute__((ext_vector_type(2)));
using UnsignedShorts = unsigned short __attribute__((ext_vector_type(2)));

long element(unsigned word, int bits, int index, bool isSigned) {
  const long value = word >> bits * index & ((1l << bits) - 1);
  return isSigned && value >= 1l << (bits - 1) ? value - (1l << bits) : value;
}

unsigned dot(int bits, bool signedA, unsigned a, bool signedB, unsigned b, long sum, bool clamps) {
  for (int i = 0; i < 32 / bits; ++i)
    sum += element(a, bits, i, signedA) * element(b, bits, i, signedB);
  if (!clamps) return sum;
  return signedA || signedB ? std::clamp<long>(sum, INT_MIN, INT_MAX)
                            : std::min<long>(sum, UINT_MAX);
}

unsigned perm(unsigned a, unsigned b, unsigned selectors) {
  const unsigned long both = (unsigned long)a << 32 | b;
  unsigned result = 0;
  for (int i = 3; i >= 0; --i) {
    const long s = element(selectors, 8, i, false);
    result = result << 8 | (s >= 13   ? 0xff
                            : s == 12 ? 0
                            : s >= 8  ? (both >> (16 * (s - 8) + 15) & 1) * 0xff
                                      : both >> 8 * s & 0xff);
  }
  return result;
}

unsigned differences(int bits, unsigned a, unsigned b, unsigned sum) {
  for (int i = 0; i < 32 / bits; ++i)
    sum += std::abs(element(a, bits, i, false) - element(b, bits, i, false));
  return sum;
}

#define ASSEMBLY(text)                      \
  [=] {                                     \
    unsigned sum = c;                       \
    asm(text : "+v"(sum) : "v"(a), "v"(b)); \
    return sum;                             \
  }()
#define AS(Type, value) std::bit_cast<Type>(value)

// X(on the device, on the host), of the words a, b and c.
#define INTEGER_CASES(X)                                                                          \
  X(__builtin_amdgcn_perm(a, b, c & 0x8f0f0f0f), perm(a, b, c & 0x8f0f0f0f))                      \
  X(__builtin_amdgcn_perm(a, b, c & 0x07070707), perm(a, b, c & 0x07070707))                      \
  X(__builtin_amdgcn_alignbit(a, b, c), ((unsigned long)a << 32 | b) >> (c & 31))                 \
  X(__builtin_amdgcn_alignbyte(a, b, c), ((unsigned long)a << 32 | b) >> 8 * (c & 3))             \
  X(__builtin_amdgcn_ubfe(a, b, c), element(a >> (b & 31), c & 31, 0, false))                     \
  X(__builtin_amdgcn_sbfe(a, b, c), element(int(a) >> (b & 31), c & 31, 0, c & 31))               \
  X(__builtin_amdgcn_sad_u8(a, b, c), differences(8, a, b, c))                                    \
  X(__builtin_amdgcn_sad_u16(a, b, c), differences(16, a, b, c))                                  \
  X(__builtin_amdgcn_sdot4(a, b, c, false), dot(8, true, a, true, b, int(c), false))              \
  X(__builtin_amdgcn_sdot4(a, b, c, true), dot(8, true, a, true, b, int(c), true))                \
  X(__builtin_amdgcn_udot4(a, b, c, false), dot(8, false, a, false, b, c, false))                 \
  X(__builtin_amdgcn_udot4(a, b, c, true), dot(8, false, a, false, b, c, true))                   \
  X(__builtin_amdgcn_sudot4(true, a, false, b, c, false),                                         \
    dot(8, true, a, false, b, int(c), false))                                                     \
  X(__builtin_amdgcn_sudot4(false, a, true, b, c, true), dot(8, false, a, true, b, int(c), true)) \
  X(__builtin_amdgcn_sdot8(a, b, c, true), dot(4, true, a, true, b, int(c), true))                \
  X(__builtin_amdgcn_udot8(a, b, c, false), dot(4, false, a, false, b, c, false))                 \
  X(__builtin_amdgcn_sdot2(AS(Shorts, a), AS(Shorts, b), c, true),                                \
    dot(16, true, a, true, b, int(c), true))                                                      \
  X(__builtin_amdgcn_udot2(AS(UnsignedShorts, a), AS(UnsignedShorts, b), c, true),                \
    dot(16, false, a, false, b, c, true))                                                         \
  X(ASSEMBLY("v_dot4_i32_i8 %0, %1, %2, %0"), dot(8, true, a, true, b, int(c), false))            \
  X(ASSEMBLY("v_dot4c_i32_i8_e32 %0, %1, %2 ; adds\n s_nop 0"),                                   \
    dot(8, true, a, true, b, int(c), false))                                                      \
  X(ASSEMBLY("v_perm_b32 %0, %1, %2, 0x0c070108"), perm(a, b, 0x0c070108))

#define ONE(device, host) +1
constexpr unsigned kIntegerCases = 0 INTEGER_CASES(ONE);

__global__ void integers(unsigned* out, const uint3* in) {
  const auto [a, b, c] = in[threadIdx.x];
  out += threadIdx.x * kIntegerCases;
#define COMPUTE(device, host) *out++ = device;
  INTEGER_CASES(COMPUTE)
}

void checkIntegers() {
  std::mt19937 random(1);
  constexpr unsigned kEdges[] = {0, ~0u, 0x80000000, 0x7fffffff, 0x80808080, 0x7f7f7f7f};
  std::vector<uint3> in;
  for (const unsigned a : kEdges)
    for (const unsigned b : kEdges)
      for (const unsigned c : {0x7fffffffu, 0x80000000u, ~0u}) in.emplace_back(a, b, c);
  while (in.size() < 256) in.emplace_back(random(), random(), random());
  const auto got = results(in.size() * kIntegerCases, integers, 1, in.size(), upload(in));
  const unsigned* next = got.data();
  for (const auto [a, b, c] : in) {
#define COMPARE(device, host) EXPECT(*next++ == unsigned(host));
    INTEGER_CASES(COMPARE)
  }
}

__device__ float dotInAssembly(float x, float y) {
  const __half2 a(x, 2), b(4, y);
  float sum = 1;
  asm volatile("v_dot2_f32_f16 %0, %1, %2, %0" : "+v"(sum) : "v"(a), "v"(b));
  return sum;
}

// Of x and y, which are eighths and so exact as halves.
#define FLOAT_CASES(X)                                                                           \
  X(__builtin_amdgcn_rcpf(x), 1 / x)                                                             \
  X(__builtin_amdgcn_rsqf(y), 1 / std::sqrt(y))                                                  \
  X(__builtin_amdgcn_sqrtf(y), std::sqrt(y))                                                     \
  X(__builtin_amdgcn_sinf(x / 3), std::sin(2 * M_PI * (x / 3)))                                  \
  X(__builtin_amdgcn_cosf(x / 3), std::cos(2 * M_PI * (x / 3)))                                  \
  X(__builtin_amdgcn_logf(y), std::log2(y))                                                      \
  X(__builtin_amdgcn_exp2f(x), std::exp2(x))                                                     \
  X(__builtin_amdgcn_fractf(x), x - std::floor(x))                                               \
  X(__builtin_amdgcn_fractf(-1e-20f * y) < 1, 1)                                                 \
  X(__builtin_amdgcn_ldexpf(x, 3), 8 * x)                                                        \
  X(__builtin_amdgcn_frexp_mantf(x), std::scalbn(x, -1 - std::ilogb(x)))                         \
  X(__builtin_amdgcn_frexp_expf(x), 1 + std::ilogb(x))                                           \
  X(__builtin_amdgcn_fmed3f(x, 1, y), x + 1 + y - std::min({x, 1.f, y}) - std::max({x, 1.f, y})) \
  X(__builtin_amdgcn_fmed3f(x, NAN, y), std::min(x, y))                                          \
  X(__builtin_amdgcn_fdot2(Halves{_Float16(x), 2}, Halves{4, _Float16(y)}, 1, false),            \
    4 * x + 2 * y + 1)                                                                           \
  X(dotInAssembly(x, y), 4 * x + 2 * y + 1)
constexpr unsigned kFloatCases = 0 FLOAT_CASES(ONE);

__host__ __device__ float2 floatInputs(int i) {
  return {(2 * i - 63) / 8.0f, (i * 7 % 64 + 1) / 8.0f};
}

__global__ void floats(float* out) {
  const auto [x, y] = floatInputs(threadIdx.x);
  out += threadIdx.x * kFloatCases;
  FLOAT_CASES(COMPUTE)
}

void checkFloats() {
  const auto got = results(64 * kFloatCases, floats, 1, 64);
  const float* next = got.data();
  for (int i = 0; i < 64; ++i) {
    const auto [x, y] = floatInputs(i);
#define COMPARE_NEAR(device, host) \
  EXPECT(std::abs(*next++ - (host)) <= 2e-5 * std::max<double>(1, std::abs(host)));
    FLOAT_CASES(COMPARE_NEAR)
  }
}

__global__ void accesses(unsigned long* out, const unsigned long* in) {
  int byte;
  unsigned half;
  unsigned long whole;
  asm volatile("flat_load_sbyte %0, %1 glc slc\n\ts_waitcnt(%2)" : "=v"(byte) : "v"(in), "I"(0));
  asm volatile("global_load_ushort %0, %1, off offset:2 sc0 nt" : "=v"(half) : "v"(in));
  asm volatile("flat_load_dwordx2 %0, %1 glc\n s_waitcnt vmcnt(0) lgkmcnt(0)"
               : "=v"(whole)
               : "v"(in)
               : "memory");
  asm volatile("flat_store_short %0, %1 glc" ::"v"(out), "v"(byte));
  asm volatile("global_store_dword %0, %1, off" ::"v"(out + 1), "v"(half));
  out[2] = whole;
  for (int i = 0; i < 7; ++i) {
    __builtin_amdgcn_atomic_inc64(out + 3, 4, __ATOMIC_SEQ_CST, "");
    __builtin_amdgcn_atomic_dec64(out + 4, 4, __ATOMIC_RELAXED, "agent");
  }
}

// Blocks store and load pairs whose halves belong together.
__global__ void untorn(int* torn, __uint128_t* pair) {
  for (unsigned long i = 0; i < 200; ++i) {
    const unsigned long low = i * gridDim.x + blockIdx.x;
    __uint128_t value = __uint128_t(3 * low) << 64 | low;
    asm volatile("flat_store_dwordx4 %0, %1\t\ns_waitcnt vmcnt(0)" ::"v"(pair), "v"(value)
                 : "memory");
    asm volatile("flat_load_dwordx4 %0, %1 glc dlc\t\ns_waitcnt vmcnt(0)"
                 : "=v"(value)
                 : "v"(pair)
                 : "memory");
    if (value >> 64 != 3 * (unsigned long)value) *torn = 1;
  }
}

// As in rocPRIM's look-back: each block adds to what the block that started before it passed on.
__global__ void chain(unsigned* sums, unsigned* flags) {
  const unsigned place = atomicAdd(flags, 1);
  while (__hip_atomic_load(flags + place, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) == 0)
    __builtin_amdgcn_s_sleep(1);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  sums[place + 1] = sums[place] + place;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_waitcnt(0xf70);
  __hip_atomic_store(flags + place + 1, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

int main() {
  checkIntegers();
  checkFloats();
  const std::vector<unsigned long> word{0x11223344a5667788};
  EXPECT((results(5, accesses, 1, 1, upload(word)) ==
          std::vector<unsigned long>{0xff88, 0xa566, word[0], 2, 3}));
  __uint128_t* pair = upload(std::vector<__uint128_t>(1));
  EXPECT(results(1, untorn, 8, 2, pair)[0] == 0 && download(pair, 1)[0] != 0);
  EXPECT(results(65, chain, 64, 1, upload(std::vector<unsigned>(65)))[64] == 63 * 32);
  return pass();
}
