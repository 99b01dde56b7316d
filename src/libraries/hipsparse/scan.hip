// A reduce-then-scan, in which no block waits for another.
#include "launch.h"
#include "scan.h"

namespace chip::hipsparse {
namespace {

constexpr int kMaxSegments = 1024;
constexpr int kItemsPerThread = 4;
constexpr int kTileSize = kBlockSize * kItemsPerThread;

struct Prefix {
  int64_t before, total;
};

__device__ Prefix scanBlock(int64_t value) {
  __shared__ int64_t groupSums[kBlockSize / kMaxLanes];
  const int lane = threadIdx.x % kMaxLanes, group = threadIdx.x / kMaxLanes;
  int64_t inclusive = value;
  for (int distance = 1; distance < kMaxLanes; distance *= 2) {
    const int64_t other = __shfl_up(inclusive, distance, kMaxLanes);
    if (lane >= distance) inclusive += other;
  }
  if (lane == kMaxLanes - 1) groupSums[group] = inclusive;
  __syncthreads();
  Prefix prefix{inclusive - value, 0};
  for (int other = 0; other < kBlockSize / kMaxLanes; ++other) {
    if (other < group) prefix.before += groupSums[other];
    prefix.total += groupSums[other];
  }
  __syncthreads();
  return prefix;
}

__device__ int64_t sumInBlock(const int64_t* values, int64_t begin, int64_t end) {
  int64_t sum = 0;
  for (int64_t i = begin + threadIdx.x; i < end; i += kBlockSize) sum += values[i];
  return scanBlock(sum).total;
}

// The last segment's sum is not needed, so every segment here is whole.
__global__ void __launch_bounds__(kBlockSize)
    sumSegments(const int64_t* data, int64_t segmentSize, int64_t* segmentSums) {
  const int64_t begin = blockIdx.x * segmentSize;
  const int64_t sum = sumInBlock(data, begin, begin + segmentSize);
  if (threadIdx.x == 0) segmentSums[blockIdx.x] = sum;
}

__global__ void __launch_bounds__(kBlockSize)
    scanSegments(int64_t* data, int64_t count, int64_t segmentSize, const int64_t* segmentSums) {
  int64_t carry = sumInBlock(segmentSums, 0, blockIdx.x);
  const int64_t begin = blockIdx.x * segmentSize;
  for (int64_t tile = begin; tile < begin + segmentSize && tile <= count; tile += kTileSize) {
    const int64_t first = tile + threadIdx.x * kItemsPerThread;
    int64_t before[kItemsPerThread], sum = 0;
    for (int i = 0; i < kItemsPerThread; ++i) {
      before[i] = sum;
      if (first + i < count) sum += data[first + i];
    }
    const Prefix prefix = scanBlock(sum);
    for (int i = 0; i < kItemsPerThread; ++i)
      if (first + i <= count) data[first + i] = carry + prefix.before + before[i];
    carry += prefix.total;
  }
}

}  // namespace

Scan::Scan(Arena& arena, int64_t count)
    : count_(count),
      data_(arena.take<int64_t>(count + 1)),
      segmentSums_(arena.take<int64_t>(kMaxSegments)) {}

void Scan::enqueue(hipStream_t stream) const {
  const int64_t segmentSize = divideUp(count_ + 1, kMaxSegments * kTileSize) * kTileSize;
  const int64_t segments = divideUp(count_ + 1, segmentSize);
  launch(sumSegments, {segments - 1}, stream, data_, segmentSize, segmentSums_);
  launch(scanSegments, {segments}, stream, data_, count_, segmentSize, segmentSums_);
}

}  // namespace chip::hipsparse
