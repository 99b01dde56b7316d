// What generate_tunable's kernels are made of, and the launches that each gets.
#pragma once

#include <cstdint>

#include "tuning/buffers.h"

struct Sizes {
  int width;
  int height;
  int64_t step;
  unsigned char rounds;
};

// A thread writes only its own cells of `out`, and reads those of `own`, which may be the same
// array. Nothing writes the first kTableSize entries of `table`, which may be in any allocation.
inline constexpr unsigned kTableSize = 1024;

template <class T>
using TunableKernel = void (*)(T* out, const T* own, const T* table, Sizes sizes, int k);

template <class T>
void launchInManyWays(const Buffers& buffers, const char* name, TunableKernel<T> kernel,
                      dim3 block) {
  T* const first = reinterpret_cast<T*>(buffers.first);
  T* const second = reinterpret_cast<T*>(buffers.second);
  const int rows = block.y == 1 ? 1 : 9, width = block.y == 1 ? 1536 : 192;
  const auto launch = [&](T* out, const T* own, const T* table, int columns, int k) {
    const Sizes sizes{columns, rows, k % 3 + 1, static_cast<unsigned char>(k % 5)};
    kernel<<<dim3(blocksFor(columns, int(block.x)), blocksFor(rows, int(block.y))), block>>>(
        out, own, table, sizes, k);
    buffers.report(name, columns, k);
  };
  launch(first, second + kTableSize, second, width, 16);
  launch(first, first, second, width, 16);
  launch(first + kTableSize + 1, second + 3, first, width - 5, 3);
}
