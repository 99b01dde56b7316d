// Which of a thread's indices a value is, a function reads, or a branch has fixed.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// Bits of a set of indices: the axes of threadIdx, and the lane.
enum ThreadIndex : unsigned { kIndexX = 1, kIndexY = 2, kIndexZ = 4, kAllAxes = 7, kIndexLane = 8 };

// Skips integer truncations and extensions, which do not change a small number.
const Value* withoutResizing(const Value* value);

// The index that the value is, or zero. `threadIdx.x % 32` counts as the lane.
unsigned threadIndexOf(const Value* value);

// The axis of the built-in, such as "WorkgroupSize", that the value is.
std::optional<unsigned> axisOf(const Value* value, StringRef builtIn);

// A kernel that never reads an axis cannot tell the threads along it apart. Always includes x.
unsigned axesReadBy(const Function& function);

// A condition like `threadIdx.x == 0` that holds wherever a block runs.
struct IndexGuard {
  const Value* condition = nullptr;
  unsigned fixedIndices = 0;

  bool fixes(unsigned indices) const { return (fixedIndices & indices) == indices; }
  bool admitsOneLane(unsigned axes) const { return fixes(kIndexLane) || fixes(axes); }
};
IndexGuard indexGuardOf(const BasicBlock* block, const DominatorTree& dominators);

}  // namespace chip::passes
