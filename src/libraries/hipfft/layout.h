// Where the elements of a batch of arrays lie in memory.
#pragma once

#include <cstdint>

namespace chip::hipfft {

constexpr int kMaxRank = 3;
constexpr int kBatchAxis = kMaxRank;
constexpr int kAxes = kMaxRank + 1;

// Axis 0 is the innermost, and unused axes have a size of 1.
struct Layout {
  int64_t size[kAxes] = {1, 1, 1, 1};
  int64_t stride[kAxes] = {1, 1, 1, 1};  // in elements
  int components = 2;                    // 1 for real elements

  bool operator==(const Layout&) const = default;

  int64_t count() const;
  // One more than the offset of the last element.
  int64_t span() const;
  // Whether rows are contiguous and each axis steps over the whole of the one before.
  bool isPitched() const;
  // Whether each row starts at the same byte as in `other`.
  bool hasRowsOf(const Layout& other) const;

  Layout packed() const;
  // The axes in the given order, with the strides that do not matter set as if packed.
  Layout permuted(const int (&order)[kAxes]) const;
};

}  // namespace chip::hipfft
