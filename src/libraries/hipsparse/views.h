// Operands as kernels see them. Index widths, formats and transposes are run-time fields, so that
// a kernel is compiled once for each type of value.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

namespace chip::hipsparse {

struct Indices {
  void* data = nullptr;
  bool isWide = true;
  int base = 0;

  __device__ int64_t operator[](int64_t i) const {
    return (isWide ? static_cast<const int64_t*>(data)[i] : static_cast<const int32_t*>(data)[i]) -
           base;
  }

  __device__ void set(int64_t i, int64_t value) const {
    if (isWide)
      static_cast<int64_t*>(data)[i] = value + base;
    else
      static_cast<int32_t*>(data)[i] = value + base;
  }

  size_t width() const { return isWide ? sizeof(int64_t) : sizeof(int32_t); }
  bool canHold(int64_t value) const { return isWide || value <= INT32_MAX - base; }
};

// The first position in [0, count) at which `isPast` holds, or `count`. It must hold from there on.
template <class Predicate>
__device__ int64_t partitionPoint(int64_t count, Predicate isPast) {
  int64_t low = 0, high = count;
  while (low < high) {
    const int64_t middle = low + (high - low) / 2;
    if (isPast(middle))
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

// The line whose range of offsets holds `entry`.
__device__ inline int64_t lineHolding(int64_t entry, Indices offsets, int64_t lineCount) {
  return partitionPoint(lineCount, [&](int64_t line) { return offsets[line + 1] > entry; });
}

// Entries are stored in lines: rows, or for CSC and for a transpose, columns.
struct SparseView {
  int64_t rows = 0, columns = 0, entries = 0;
  Indices lines;   // where each line starts if compressed, or else each entry's line
  Indices places;  // each entry's place in its line
  void* values = nullptr;
  bool isCompressed = true;
  bool linesAreColumns = false;
  bool isConjugated = false;

  __host__ __device__ int64_t lineCount() const { return linesAreColumns ? columns : rows; }
  __host__ __device__ int64_t lineLength() const { return linesAreColumns ? rows : columns; }
  bool hasCompressedRows() const { return isCompressed && !linesAreColumns; }

  __device__ int64_t lineOf(int64_t entry) const {
    return isCompressed ? lineHolding(entry, lines, lineCount()) : lines[entry];
  }
  __device__ int64_t rowOf(int64_t entry) const {
    return linesAreColumns ? places[entry] : lineOf(entry);
  }
  __device__ int64_t columnOf(int64_t entry) const {
    return linesAreColumns ? lineOf(entry) : places[entry];
  }
};

struct DenseView {
  int64_t rows = 0, columns = 0;
  int64_t rowStride = 1, columnStride = 1;
  void* values = nullptr;
  bool isConjugated = false;

  __host__ __device__ bool isRowMajor() const { return columnStride < rowStride; }

  template <class T>
  __device__ T& at(int64_t row, int64_t column) const {
    return static_cast<T*>(values)[row * rowStride + column * columnStride];
  }
};

}  // namespace chip::hipsparse
