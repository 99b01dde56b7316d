// What the contract's kernels and its host code agree on.
#pragma once

namespace contract {

inline constexpr unsigned kStepFactor = 31;
inline constexpr unsigned kRotatedCount = 64;

struct Record {
  short tag;
  long values[5];
};

constexpr unsigned packCoordinates(unsigned blockX, unsigned blockY, unsigned blockZ, unsigned x,
                                   unsigned y, unsigned z) {
  return blockX << 20 | blockY << 16 | blockZ << 12 | x << 8 | y << 4 | z;
}

}  // namespace contract
