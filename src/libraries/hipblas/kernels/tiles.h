// How a matrix product's result is cut into tiles, one for each block.
#pragma once

#include "libraries/hipblas/kernels/split_sums.h"

namespace chip::blas {

template <int kRows, int kColumns>
struct Tile {
  __device__ explicit Tile(const Matrix& c) {
    const unsigned tilesDown = divideUp(c.rows, kRows);
    firstRow = Index{blockIdx.x % tilesDown} * kRows;
    firstColumn = Index{blockIdx.x / tilesDown} * kColumns;
  }

  __device__ bool liesOutside(const Matrix& c) const {
    return firstRow - firstColumn - kColumns >= c.below ||
           firstColumn - firstRow - kRows >= c.above;
  }

  static Index countIn(const Matrix& c) {
    return divideUp(c.rows, kRows) * divideUp(c.columns, kColumns);
  }

  Index firstRow, firstColumn;
};

// A few idle multiprocessors cost less than any remedy.
inline bool areEnoughBlocks(const Call& call, Index tiles) {
  return 4 * tiles * call.batchCount >= 3 * call.handle.multiprocessors;
}

// Large tiles pay only if there are enough of them for the device.
template <class Tiles>
bool fillsDevice(const Call& call, const Matrix& c) {
  constexpr Index kNarrowest = 64;
  return lesser(c.rows, c.columns) > kNarrowest && areEnoughBlocks(call, Tiles::countIn(c));
}

// Launches a kernel for c = alpha a b' + beta c. With b transposed, both operands load alike.
template <class Tiles, class Kernel>
void launchOverTiles(const Call& call, Kernel kernel, dim3 block, int residentBlocks, Scalar alpha,
                     const Matrix& a, const Matrix& b, Scalar beta, const Matrix& c) {
  constexpr Index kShortestPart = 128;
  const Index tiles = Tiles::countIn(c),
              room = greater(residentBlocks, 2) * call.handle.multiprocessors;
  const Index parts = areEnoughBlocks(call, tiles)
                          ? 1
                          : lesser(room / (tiles * call.batchCount), a.columns / kShortestPart);
  splitSums(call, a.columns, parts, beta, c, [&](Split split, Scalar keep, const Matrix& target) {
    launch(call, kernel, {tiles, split.parts}, block, alpha, a, b.transposed(), keep, target,
           split);
  });
}

}  // namespace chip::blas
