// Every atomic function under contention, for each type, scope and kind of memory.
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <algorithm>
#include <utility>

#include "check.h"

constexpr int kThreads = 64;

enum Slot {
  kAdd,
  kSub,
  kMin,
  kMax,
  kSwapLoop,
  kExchange,
  kAnd,
  kOr,
  kXor,
  kInc,
  kDec,
  kOldSums,
  kOldExchanged,
  kSlots
};
enum Scope { kBlock, kDevice, kSystem, kBuiltIns };

// Some are negative, or past the signed range; 64-bit ones use their upper half.
template <class T>
__host__ __device__ T operand(int thread) {
  const int64_t small = thread * 37 % 101 - 50;
  return T(std::is_integral_v<T> && sizeof(T) == 8 ? small * 0x100000003 : small);
}

template <class T>
__host__ __device__ T startOf(int slot) {
  return slot == kAnd ? T(-1) : slot == kMin ? T(7) : T(0);
}

#define SCOPED(name, ...)                      \
  (S == kBlock    ? name##_block(__VA_ARGS__)  \
   : S == kSystem ? name##_system(__VA_ARGS__) \
                  : name(__VA_ARGS__))
#define ATOMIC(name, builtIn, slot, value)                                                       \
  (S == kBuiltIns                                                                                \
       ? __hip_atomic_##builtIn(&slots[slot], value, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT) \
       : SCOPED(name, &slots[slot], value))

template <Scope S, class T>
__device__ void contend(T* slots, int thread) {
  const T value = operand<T>(thread);
  // What each call returns is checked through its sum.
  ATOMIC(atomicAdd, fetch_add, kOldSums, ATOMIC(atomicAdd, fetch_add, kAdd, T(3)));
  ATOMIC(atomicAdd, fetch_add, kOldExchanged, ATOMIC(atomicExch, exchange, kExchange, value));
  ATOMIC(atomicSub, fetch_sub, kSub, value);
  ATOMIC(atomicMin, fetch_min, kMin, value);
  ATOMIC(atomicMax, fetch_max, kMax, value);
  if constexpr (S == kBuiltIns) {
    T seen = __hip_atomic_load(&slots[kSwapLoop], __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM);
    while (!__hip_atomic_compare_exchange_weak(&slots[kSwapLoop], &seen, seen + value,
                                               __ATOMIC_SEQ_CST, __ATOMIC_RELAXED,
                                               __HIP_MEMORY_SCOPE_AGENT)) {
    }
  } else {
    for (T guess = 0, seen;
         (seen = SCOPED(atomicCAS, &slots[kSwapLoop], guess, guess + value)) != guess;)
      guess = seen;
  }
  if constexpr (std::is_integral_v<T>) {
    const T bit = T(1) << (thread % 13 * 5 % (8 * sizeof(T)));
    ATOMIC(atomicAnd, fetch_and, kAnd, ~bit);
    ATOMIC(atomicOr, fetch_or, kOr, bit);
    ATOMIC(atomicXor, fetch_xor, kXor, value);
  } else {
    unsafeAtomicAdd(&slots[kXor], value);
    unsafeAtomicMin(&slots[kAnd], value);
    safeAtomicMax(&slots[kOr], value);
  }
  if constexpr (std::is_same_v<T, unsigned>) {
    SCOPED(atomicInc, &slots[kInc], 10u);
    SCOPED(atomicDec, &slots[kDec], 10u);
  }
}

template <class T>
void checkSlots(const T* got, int row, int threads) {
  T wanted[kSlots];
  for (int slot = 0; slot < kSlots; ++slot) wanted[slot] = startOf<T>(slot);
  for (int thread = 0; thread < threads; ++thread) {
    const T value = operand<T>(thread);
    wanted[kOldSums] += std::exchange(wanted[kAdd], wanted[kAdd] + 3);
    wanted[kSub] -= value;
    wanted[kSwapLoop] += value;
    wanted[kMin] = std::min(wanted[kMin], value);
    wanted[kMax] = std::max(wanted[kMax], value);
    if constexpr (std::is_integral_v<T>) {
      wanted[kOr] |= T(1) << (thread % 13 * 5 % (8 * sizeof(T)));
      wanted[kAnd] = ~wanted[kOr];
      wanted[kXor] ^= value;
    } else {
      wanted[kXor] += value;
      wanted[kAnd] = wanted[kMin];
      wanted[kOr] = wanted[kMax];
    }
  }
  if (std::is_same_v<T, unsigned>)
    wanted[kInc] = threads % 11, wanted[kDec] = (11 - threads % 11) % 11;
  wanted[kExchange] = got[kExchange];
  wanted[kOldExchanged] = wanted[kSwapLoop] - got[kExchange];
  const auto slot = std::mismatch(wanted, wanted + kSlots, got).first - wanted;
  if (slot != kSlots) std::printf("%s: row %d, slot %ld\n", __PRETTY_FUNCTION__, row, slot);
  EXPECT(slot == kSlots);
}

// The rows of slots. All blocks share the first three, in global memory. Each block has its own
// of the others: in global memory, in shared memory, and behind a pointer that may be either.
enum Row { kDeviceRow, kSystemRow, kBuiltInRow, kBlockRow, kSharedRow, kGenericRow, kRows };
constexpr int kBlocks = 24;

template <class T>
struct Rows {
  T rows[kRows][kSlots];
};

template <class T>
__device__ void contendEverywhere(Rows<T>* out) {
  auto& own = out[blockIdx.x].rows;
  const int thread = threadIdx.x, threadInGrid = blockIdx.x * blockDim.x + thread;
  contend<kDevice>(out->rows[kDeviceRow], threadInGrid);
  contend<kSystem>(out->rows[kSystemRow], threadInGrid);
  contend<kBuiltIns>(out->rows[kBuiltInRow], threadInGrid);

  __shared__ T shared[2][kSlots];
  T* generic = blockIdx.x % 2 == 0 ? shared[1] : own[kGenericRow];
  if (thread < kSlots) shared[0][thread] = generic[thread] = startOf<T>(thread);
  __syncthreads();
  contend<kBlock>(own[kBlockRow], thread);
  contend<kDevice>(shared[0], thread);
  contend<kDevice>(generic, thread);
  __syncthreads();
  if (thread >= kSlots) return;
  own[kSharedRow][thread] = shared[0][thread];
  __hip_atomic_store(&own[kGenericRow][thread], generic[thread], __ATOMIC_RELEASE,
                     __HIP_MEMORY_SCOPE_WORKGROUP);
}

template <class... T>
__global__ void contendInEachType(Rows<T>*... out) {
  (contendEverywhere(out), ...);
}

template <class T>
Rows<T>* freshRows() {
  std::vector<Rows<T>> host(kBlocks);
  for (Rows<T>& block : host)
    for (auto& row : block.rows)
      for (int slot = 0; slot < kSlots; ++slot) row[slot] = startOf<T>(slot);
  return upload(host);
}

template <class T>
void checkRows(Rows<T>* device) {
  const auto got = download(device, kBlocks);
  for (int row = 0; row < kBlockRow; ++row) checkSlots(got[0].rows[row], row, kBlocks * kThreads);
  for (const Rows<T>& block : got)
    for (int row = kBlockRow; row < kRows; ++row) checkSlots(block.rows[row], row, kThreads);
}

template <class... T>
void testTypes() {
  [](Rows<T>*... rows) {
    contendInEachType<T...><<<kBlocks, kThreads>>>(rows...);
    (checkRows(rows), ...);
  }(freshRows<T>()...);
}

// Neighbours within one word must not disturb each other.
struct Narrow {
  unsigned short counts[2];
  unsigned char bytes[4];
  __half halves[2];
  __half2 pair;
  __hip_bfloat16 bfloats[2];
  __hip_bfloat162 bfloatPair;
};

__global__ void contendNarrowly(Narrow* out) {
  const unsigned side = threadIdx.x % 2;
  for (unsigned short guess = 0, seen;
       (seen = atomicCAS(&out->counts[side], guess, guess + 300)) != guess;)
    guess = seen;
  __hip_atomic_fetch_add(&out->bytes[threadIdx.x % 4], 9, __ATOMIC_RELAXED,
                         __HIP_MEMORY_SCOPE_AGENT);
  atomicAdd(&out->halves[side], __half(side + 1));
  unsafeAtomicAdd(&out->pair, __half2(0.5f, -2));
  unsafeAtomicAdd(&out->bfloats[side], __hip_bfloat16(side + 1));
  atomicAdd(&out->bfloatPair, __hip_bfloat162(0.5f, -2));
}

// Gives the old values, in shared memory and in a thread's own.
__global__ void addNarrowlyNearby(float* out) {
  __shared__ __half2 pair;
  __shared__ __hip_bfloat16 single;
  pair = __half2(1, 2);
  single = __hip_bfloat16(3);
  __half own[2] = {__half(4), __half(5)};
  for (int round = 0; round < 2; ++round) {
    *out++ = float(atomicAdd(&pair, __half2(10, 20)).y);
    *out++ = float(atomicAdd(&single, __hip_bfloat16(30)));
    *out++ = float(atomicAdd(&own[threadIdx.x + 1], __half(40)));
  }
}

void testNarrow() {
  EXPECT(results(6, addNarrowlyNearby, 1, 1) == (std::vector<float>{2, 3, 5, 22, 33, 45}));
  const Narrow got = results(1, contendNarrowly, 4, kThreads)[0];
  EXPECT(got.counts[0] == 128 * 300 && got.counts[1] == 128 * 300);
  EXPECT(std::ranges::count(got.bytes, 64 * 9 % 256) == 4);
  EXPECT(float(got.halves[0]) == 128 && float(got.halves[1]) == 256 &&
         got.pair == __half2(128, -512));
  EXPECT(float(got.bfloats[0]) == 128 && float(got.bfloats[1]) == 256);
  EXPECT(got.bfloatPair == __hip_bfloat162(128, -512));
}

int main() {
  testTypes<int, unsigned, long long, unsigned long, float>();
  if (hasDoubles()) testTypes<double>();
  testNarrow();
  return pass();
}
