// Which lanes of a warp have the same value. LLVM's uniformity analysis speaks of whole blocks, so
// it takes `threadIdx.x / 32` for divergent, though no warp splits at a branch on it.
#pragma once

#include <array>

#include "analysis/divergence.h"
#include "common/built_ins.h"
#include "common/job.h"

namespace chip::passes {

// How the threads that run together lie in their block.
struct WarpShape {
  unsigned lanes = kWarpSize;
  unsigned widthFactor = 1;  // a power of two that divides blockDim.x
  bool isOneRow = false;
};
WarpShape warpShapeOf(const Function& kernel, const Job& job);

// For each lane, the first lane that is known to agree with it.
using LaneClasses = std::array<uint8_t, kWarpSize>;
using LaneNumbers = std::array<int64_t, kWarpSize>;

// A lane's value is `base + offsets[lane]`, where the lanes of one class have the same base.
struct LaneValue {
  static constexpr unsigned kBaseIsZero = 64;

  LaneClasses classes{};
  LaneNumbers offsets{};
  unsigned zeroBits = 0;  // at the low end of the base

  bool isKnown() const { return zeroBits == kBaseIsZero; }
  bool operator==(const LaneValue&) const = default;
};

class LaneValues {
 public:
  LaneValues(Function& kernel, const WarpShape& shape);

  // The value as its user sees it, which may be after a loop that lanes leave at different times.
  LaneValue of(const Use& use) const;
  // The lanes that take the same way out of the block.
  LaneClasses sidesOf(const BasicBlock* block) const;
  bool splitsWarp(const BasicBlock* block) const { return sidesOf(block) != LaneClasses{}; }

  ArrayRef<DivergentBranch> branches() const { return branches_; }

 private:
  LaneValue infer(Instruction& instruction) const;
  LaneValue inferPhi(PHINode& phi) const;
  std::optional<LaneValue> inferIndex(const Instruction& instruction) const;

  WarpShape shape_;
  std::vector<DivergentBranch> branches_;
  // The branches whose sides merge at a block, and those by which lanes leave its loops apart.
  DenseMap<const BasicBlock*, SmallVector<const BasicBlock*, 2>> mergedAt_;
  DenseMap<const BasicBlock*, SmallVector<const DivergentBranch*, 2>> repeatedBy_;
  DenseMap<const Value*, LaneValue> values_;
};

}  // namespace chip::passes
