// AMD's built-ins that work across a wave of either width, against models that follow AMD's ISA
// manuals: lane moves with some lanes inactive, and matrix products.
#include <bit>
#include <optional>

#include "check.h"

constexpr int kThreads = 2 * warpSize, kOld = -7;

__host__ __device__ int valueOf(int thread) { return 100 + thread; }
__host__ __device__ bool isActive(int thread) { return thread < warpSize || thread % 7 != 1; }
__host__ __device__ int scattered(int lane) { return (lane * lane + 3) % warpSize; }

// What a thread sees of its wave.
struct Wave {
  int first, lane;

  int read(std::optional<int> source, int otherwise = 0) const {
    return source && isActive(first + *source) ? valueOf(first + *source) : otherwise;
  }

  int firstActive() const { return read(0, valueOf(first + 1)); }

  int permuted() const {
    int received = 0;
    for (int from = 0; from < warpSize; ++from)
      if (scattered(from) == lane) received = read(from, received);
    return received;
  }

  int swizzled(int andMask, int orMask, int xorMask) const {
    return read(lane / 32 * 32 + (((lane % 32 & andMask) | orMask) ^ xorMask));
  }

  std::optional<int> dppSource(int control) const {
    const int row = lane / 16 * 16, column = lane % 16, n = control % 16;
    const auto when = [](bool holds, int source) {
      return holds ? std::optional(source) : std::nullopt;
    };
    if (control <= 0xff) return lane / 4 * 4 + (control >> lane % 4 * 2 & 3);
    if (control <= 0x10f) return when(column < 16 - n, lane + n);
    if (control <= 0x11f) return when(column >= n, lane - n);
    if (control <= 0x12f) return column >= n ? lane - n : lane + 16 - n;
    if (control == 0x130) return when(lane < 63, lane + 1);
    if (control == 0x134) return lane < 63 ? lane + 1 : 0;
    if (control == 0x138) return when(lane > 0, lane - 1);
    if (control == 0x13c) return lane > 0 ? lane - 1 : 63;
    if (control == 0x140) return row + 15 - column;
    if (control == 0x141) return lane / 8 * 8 + 7 - lane % 8;
    if (control == 0x142) return when(lane > 15, row - 1);
    if (control == 0x143) return when(lane > 31, 31);
    return row + (control <= 0x15f ? n : column ^ n);
  }

  int dpp(int control, int rows, int banks, bool bound) const {
    if (!(rows & 1 << lane / 16) || !(banks & 1 << lane % 16 / 4)) return kOld;
    return read(dppSource(control), bound ? 0 : kOld);
  }

  int activeBelow() const {
    int count = 0;
    for (int i = 0; i < lane; ++i) count += isActive(first + i);
    return count;
  }
};

#define DPP(X, ...) X(__builtin_amdgcn_update_dpp(kOld, v, __VA_ARGS__), wave.dpp(__VA_ARGS__))
#if __AMDGCN_WAVEFRONT_SIZE == 64
#define OWN_CASES(X)           \
  DPP(X, 0x130, 15, 15, false) \
  DPP(X, 0x134, 15, 15, false) \
  DPP(X, 0x138, 15, 15, true)  \
  DPP(X, 0x13c, 15, 15, false) DPP(X, 0x142, 10, 15, false) DPP(X, 0x143, 12, 15, false)
#else
#define OWN_CASES(X)                                                            \
  DPP(X, 0x165, 15, 15, false)                                                  \
  X(__builtin_amdgcn_mov_dpp8(v, 001234567), wave.read(lane ^ 7))               \
  X(__builtin_amdgcn_permlane16(kOld, v, 0x89abcdef, 0x01234567, false, false), \
    wave.read(lane ^ 15, kOld))                                                 \
  X(__builtin_amdgcn_permlanex16(kOld, v, 0x76543210, 0xfedcba98, false, true), \
    wave.read(lane ^ 16))
#endif

// X(on the device, on the host).
#define CASES(X)                                                                              \
  X(__builtin_amdgcn_readlane(v, warpSize - 2), wave.read(warpSize - 2))                      \
  X(__builtin_amdgcn_writelane(5, 2, v), lane == 2 ? 5 : valueOf(thread))                     \
  X(int(__builtin_amdgcn_sicmp(lane - 3, 0, 41) & 0xf1), wave.read(0) ? 1 : 0)                \
  X(int(__builtin_amdgcn_uicmp(lane - 3, 2, 36) & 0x1c),                                      \
    (wave.read(3) ? 8 : 0) + (wave.read(4) ? 16 : 0))                                         \
  X(int(__hip_ds_bpermutef(4 * scattered(lane), float(v))), wave.read(scattered(lane)))       \
  X(__builtin_amdgcn_readfirstlane(v), wave.firstActive())                                    \
  X(__builtin_amdgcn_mbcnt_hi(__builtin_amdgcn_read_exec_hi(),                                \
                              __builtin_amdgcn_mbcnt_lo(__builtin_amdgcn_read_exec_lo(), 0)), \
    wave.activeBelow())                                                                       \
  X(__builtin_amdgcn_ds_bpermute(4 * scattered(lane), v), wave.read(scattered(lane)))         \
  X(__builtin_amdgcn_ds_permute(4 * scattered(lane), v), wave.permuted())                     \
  X(__builtin_amdgcn_ds_swizzle(v, 0x1e0), wave.swizzled(0, 15, 0))                           \
  X(__builtin_amdgcn_ds_swizzle(v, 0x145b), wave.swizzled(27, 2, 5))                          \
  X(__builtin_amdgcn_ds_swizzle(v, 0x801b), wave.read(lane ^ 3))                              \
  X(__builtin_amdgcn_ds_swizzle(v, 0xc020), wave.read(lane / 32 * 32 + (lane + 1) % 32))      \
  X(__builtin_amdgcn_mov_dpp(v, 0x112, 15, 15, true), wave.dpp(0x112, 15, 15, true))          \
  DPP(X, 0xb1, 15, 15, false)                                                                 \
  DPP(X, 0x103, 15, 15, false)                                                                \
  DPP(X, 0x114, 15, 14, true)                                                                 \
  DPP(X, 0x125, 5, 15, false)                                                                 \
  DPP(X, 0x140, 15, 15, false) DPP(X, 0x141, 15, 15, true) DPP(X, 0x153, 15, 15, false) OWN_CASES(X)

#define ONE(device, host) +1
constexpr int kCases = 0 CASES(ONE);

__global__ void moves(int* out) {
  if (!isActive(threadIdx.x)) return;
  const int v = valueOf(threadIdx.x), lane = __lane_id();
  out += threadIdx.x * kCases;
#define COMPUTE(device, host) *out++ = device;
  CASES(COMPUTE)
}

void checkMoves() {
  const auto got = results(kThreads * kCases, moves, 1, kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    if (!isActive(thread)) continue;
    const int lane = thread % warpSize;
    const Wave wave{thread - lane, lane};
    const int* next = &got[thread * kCases];
#define COMPARE(device, host) EXPECT(*next++ == (host));
    CASES(COMPARE)
  }
}

template <class T, int N>
using Packed = T __attribute__((ext_vector_type(N)));

// Small numbers, so that every product and sum is exact in every type. Each wave has its own.
__host__ __device__ int elementOfA(int wave, int i, int k) {
  return (i * 5 + k * 3 + i * k + wave) % 7 - 3;
}
__host__ __device__ int elementOfB(int k, int j) { return (k * 7 + j * j + j * k) % 9 - 4; }
__host__ __device__ int elementOfC(int i, int j) { return i - 2 * j; }

// A short stands for a bfloat16.
template <class T>
__device__ T converted(int number) {
  return std::is_same_v<T, short> ? T(std::bit_cast<int>(float(number)) >> 16) : T(number);
}

// A lane has PerLane elements of A and B, from the k that `firstK` gives, and its e'th sum is in
// the row that `rowOf` gives. The product is written in row-major order.
template <int Size, class T, int PerLane, class Operand, class Sum, class RowOf, class Multiply>
__device__ void multiply(int* out, int firstK, RowOf rowOf, Multiply instruction) {
  const int wave = threadIdx.x / warpSize, own = threadIdx.x % Size;
  T a[PerLane], b[PerLane];
  for (int k = 0; k < PerLane; ++k) {
    a[k] = converted<T>(elementOfA(wave, own, firstK + k));
    b[k] = converted<T>(elementOfB(firstK + k, own));
  }
  constexpr int kSums = Size * Size / warpSize;
  Packed<Sum, kSums> sums;
  for (int e = 0; e < kSums; ++e) sums[e] = elementOfC(rowOf(e), own);
  sums = instruction(__builtin_bit_cast(Operand, a), __builtin_bit_cast(Operand, b), sums);
  for (int e = 0; e < kSums; ++e) out[(wave * Size + rowOf(e)) * Size + own] = sums[e];
}

void checkProduct(void (*kernel)(int*), int size, int depth, bool isUnsignedA = false) {
  const auto got = results(2 * size * size, kernel, 1, kThreads);
  for (int index = 0; index < 2 * size * size; ++index) {
    const int wave = index / size / size, i = index / size % size, j = index % size;
    int sum = elementOfC(i, j);
    for (int k = 0; k < depth; ++k)
      sum += (elementOfA(wave, i, k) & (isUnsignedA ? 0xff : ~0)) * elementOfB(k, j);
    EXPECT(got[index] == sum);
  }
}

#if __AMDGCN_WAVEFRONT_SIZE == 32

#define WMMA(name, T, Word, words, Sum, ...)                    \
  __global__ void name(int* out) {                              \
    multiply<16, T, 16, Packed<Word, words>, Sum>(              \
        out, 0, [](int e) { return 2 * e + __lane_id() / 16; }, \
        [](auto a, auto b, auto c) { return __VA_ARGS__; });    \
  }
__device__ Packed<float, 8> inOddHalves(Packed<_Float16, 16> a, Packed<_Float16, 16> b,
                                        Packed<float, 8> c) {
  Packed<_Float16, 16> sums = 0;
  sums.odd = __builtin_convertvector(c, Packed<_Float16, 8>);
  return __builtin_convertvector(__builtin_amdgcn_wmma_f16_16x16x16_f16_w32(a, b, sums, true).odd,
                                 Packed<float, 8>);
}
WMMA(halves, _Float16, _Float16, 16, float, __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c))
WMMA(bfloats, short, short, 16, float, __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(a, b, c))
WMMA(halfSums, _Float16, _Float16, 16, float, inOddHalves(a, b, c))
WMMA(bytes, signed char, int, 4, int,
     __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, a, true, b, c, true))
WMMA(mixedBytes, signed char, int, 4, int,
     __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(false, a, true, b, c, false))

void checkProducts() {
  for (const auto kernel : {halves, bfloats, halfSums, bytes}) checkProduct(kernel, 16, 16);
  checkProduct(mixedBytes, 16, 16, /*isUnsignedA=*/true);
}

#else

// X(name, size, depth, element, sum, operand).
#define PRODUCTS(X)                                                \
  X(f32_16x16x4f32, 16, 4, float, float, float)                    \
  X(f32_16x16x8_xf32, 16, 8, float, float, Packed<float, 2>)       \
  X(f32_16x16x16f16, 16, 16, _Float16, float, Packed<_Float16, 4>) \
  X(f32_32x32x8f16, 32, 8, _Float16, float, Packed<_Float16, 4>)   \
  X(f32_16x16x8bf16, 16, 8, short, float, Packed<short, 2>)        \
  X(f32_16x16x16bf16_1k, 16, 16, short, float, Packed<short, 4>)   \
  X(i32_16x16x16i8, 16, 16, signed char, int, int)                 \
  X(i32_16x16x32_i8, 16, 32, signed char, int, long)               \
  X(i32_32x32x16_i8, 32, 16, signed char, int, long)               \
  X(f64_16x16x4f64, 16, 4, double, double, double)

__device__ int rowOfSum(int size, bool isDouble, int e) {
  const int lane = __lane_id();
  if (size == 32) return e / 4 * 8 + lane / 32 * 4 + e % 4;
  return isDouble ? 4 * e + lane / 16 : lane / 16 * 4 + e;
}

#define MFMA(name, size, depth, T, Sum, ...)                                                    \
  __global__ void name(int* out) {                                                              \
    constexpr int kPerLane = depth * size / 64;                                                 \
    multiply<size, T, kPerLane, __VA_ARGS__, Sum>(                                              \
        out, __lane_id() / size * kPerLane,                                                     \
        [](int e) { return rowOfSum(size, sizeof(Sum) == 8, e); },                              \
        [](auto a, auto b, auto c) { return __builtin_amdgcn_mfma_##name(a, b, c, 0, 0, 0); }); \
  }
PRODUCTS(MFMA)

void checkProducts() {
#define CHECK(name, size, depth, T, ...) \
  if (sizeof(T) < 8 || hasDoubles()) checkProduct(name, size, depth);
  PRODUCTS(CHECK)
}

#endif

int main() {
  EXPECT(deviceProperties().warpSize == warpSize);
  checkMoves();
  checkProducts();
  return pass();
}
