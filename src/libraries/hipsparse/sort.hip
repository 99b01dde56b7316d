// A radix sort from the least significant digit. A block is one warp, which walks a chunk in order.
#include "launch.h"
#include "sort.h"

namespace chip::hipsparse {
namespace {

constexpr int kDigitBits = 8;
constexpr int kDigits = 1 << kDigitBits;
constexpr int kChunkSize = 2048;

__device__ int digitOf(int64_t key, int shift) { return key >> shift & (kDigits - 1); }

// Ordered by digit and then by chunk, the counts scan into destinations.
__device__ int64_t counterOf(int digit) { return int64_t{digit} * gridDim.x + blockIdx.x; }

__global__ void __launch_bounds__(kMaxLanes)
    countDigits(const int64_t* keys, int64_t count, int shift, int64_t* counters) {
  __shared__ int counts[kDigits];
  for (int digit = threadIdx.x; digit < kDigits; digit += kMaxLanes) counts[digit] = 0;
  __syncthreads();
  const int64_t begin = int64_t{blockIdx.x} * kChunkSize;
  for (int64_t i = begin + threadIdx.x; i < begin + kChunkSize && i < count; i += kMaxLanes)
    atomicAdd(&counts[digitOf(keys[i], shift)], 1);
  __syncthreads();
  for (int digit = threadIdx.x; digit < kDigits; digit += kMaxLanes)
    counters[counterOf(digit)] = counts[digit];
}

__global__ void __launch_bounds__(kMaxLanes)
    scatterByDigit(const int64_t* keys, const int64_t* origins, int64_t count, int shift,
                   const int64_t* counters, int64_t* movedKeys, int64_t* movedOrigins) {
  __shared__ int64_t next[kDigits];
  for (int digit = threadIdx.x; digit < kDigits; digit += kMaxLanes)
    next[digit] = counters[counterOf(digit)];
  __syncthreads();
  const int64_t begin = int64_t{blockIdx.x} * kChunkSize;
  for (int64_t first = begin; first < begin + kChunkSize && first < count; first += kMaxLanes) {
    const int64_t i = first + threadIdx.x;
    const bool isKey = i < count;
    const int64_t key = isKey ? keys[i] : 0;
    const int digit = digitOf(key, shift);
    unsigned peers = __ballot(isKey);
    for (int bit = 0; bit < kDigitBits; ++bit) {
      const bool isSet = digit >> bit & 1;
      const unsigned lanesSet = __ballot(isSet);
      peers &= isSet ? lanesSet : ~lanesSet;
    }
    const int rank = __popc(peers & ((1u << threadIdx.x) - 1));
    const int64_t destination = next[digit] + rank;
    __syncthreads();
    if (isKey) {
      if (rank == 0) next[digit] = destination + __popc(peers);
      movedKeys[destination] = key;
      movedOrigins[destination] = shift == 0 ? i : origins[i];
    }
    __syncthreads();
  }
}

int passesFor(int64_t limit) {
  int passes = 1;
  for (int64_t rest = limit - 1; rest >= kDigits; rest >>= kDigitBits) ++passes;
  return passes;
}

}  // namespace

Sort::Sort(Arena& arena, int64_t count, int64_t limit)
    : count_(count),
      passes_(passesFor(limit)),
      keys_{arena.take<int64_t>(count), arena.take<int64_t>(count)},
      origins_{arena.take<int64_t>(count), arena.take<int64_t>(count)},
      digitCounts_(arena, divideUp(count, kChunkSize) * kDigits) {}

void Sort::enqueue(hipStream_t stream) const {
  if (count_ == 0) return;
  const Grid grid{divideUp(count_, kChunkSize), kMaxLanes};
  for (int pass = 0; pass < passes_; ++pass) {
    const int from = pass % 2, to = 1 - from, shift = pass * kDigitBits;
    launch(countDigits, grid, stream, keys_[from], count_, shift, digitCounts_.data());
    digitCounts_.enqueue(stream);
    launch(scatterByDigit, grid, stream, keys_[from], origins_[from], count_, shift,
           digitCounts_.data(), keys_[to], origins_[to]);
  }
}

}  // namespace chip::hipsparse
