// Launching kernels, and sharing work among their threads.
#pragma once

#include <type_traits>

#include "status.h"

namespace chip::hipsparse {

constexpr int kBlockSize = 256;
constexpr int kMaxLanes = 32;  // that every device can shuffle among

__host__ __device__ constexpr int64_t divideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

struct Grid {
  int64_t blocks;
  int blockSize = kBlockSize;
};

// For a kernel that calls forEachIndex.
inline Grid gridFor(int64_t count) {
  constexpr int64_t kMaxBlocks = 1 << 20;
  const int64_t blocks = divideUp(count, kBlockSize);
  return {blocks < kMaxBlocks ? blocks : kMaxBlocks};
}

// Unlike <<<>>>, this needs no hipGetLastError, which would take the program's own error.
template <class... Parameters>
void launch(void (*kernel)(Parameters...), Grid grid, hipStream_t stream,
            std::type_identity_t<Parameters>... arguments) {
  if (grid.blocks == 0) return;
  void* pointers[] = {&arguments...};
  check(hipLaunchKernel(reinterpret_cast<const void*>(kernel), grid.blocks, grid.blockSize,
                        pointers, 0, stream));
}

template <class Body>
__device__ __forceinline__ void forEachIndex(int64_t count, Body body) {
  const int64_t step = int64_t{gridDim.x} * kBlockSize;
  for (int64_t i = int64_t{blockIdx.x} * kBlockSize + threadIdx.x; i < count; i += step) body(i);
}

// Calls body(item, lane) in `lanes` neighbouring threads, a power of two, for each item.
template <class Body>
__device__ __forceinline__ void forEachInLanes(int64_t items, int lanes, Body body) {
  const int shift = __ffs(lanes) - 1;
  forEachIndex(items * lanes,
               [&](int64_t i) { body(i >> shift, static_cast<int>(i) & (lanes - 1)); });
}

// The votes of the kMaxLanes threads around this one, also in a wider warp.
__device__ inline unsigned ballotOfLanes(bool vote) {
  return __ballot(vote) >> (threadIdx.x % warpSize / kMaxLanes * kMaxLanes);
}

struct Cell {
  int64_t row, column;
};

// The cell of a table that is `i`th in memory. Vectors are spared the division.
__device__ inline Cell cellAt(int64_t i, int64_t rows, int64_t columns, bool isRowMajor) {
  if (columns == 1) return {i, 0};
  const int64_t length = isRowMajor ? columns : rows, line = i / length, place = i - line * length;
  return isRowMajor ? Cell{line, place} : Cell{place, line};
}

// How many lanes should share a sum of so many terms.
inline int lanesFor(int64_t terms) {
  int lanes = 1;
  while (lanes < kMaxLanes && lanes * 4 <= terms) lanes *= 2;
  return lanes;
}

// The one value that an operation must wait for: a size that the program has to allocate.
inline int64_t readBack(const int64_t* onDevice, hipStream_t stream) {
  int64_t value;
  check(hipMemcpyAsync(&value, onDevice, sizeof(value), hipMemcpyDeviceToHost, stream));
  check(hipStreamSynchronize(stream));
  return value;
}

}  // namespace chip::hipsparse
