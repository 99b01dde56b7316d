// Uniformity and stride analysis: how each value differs between the lanes of a gang. The
// function's control flow must be structured.
#pragma once

#include <llvm/Analysis/LoopInfo.h>

#include "common/analyses.h"
#include "targets/cpu/gang.h"

namespace chip::passes {

// A value is linear, or else varying. A linear one is `first + lane * stride`, and wraps as its
// type does; it is uniform if the stride is zero. The scalar instruction computes `first` once the
// lane ID is replaced by zero.
struct Shape {
  bool isLinear = false;
  int64_t stride = 0;
  unsigned zeroBits = 0;  // the known trailing zeros of `first`

  bool isUniform() const { return isLinear && stride == 0; }
  bool operator==(const Shape&) const = default;
};

// The lattice's meet: what is known of a value that may have either shape.
Shape meet(const Shape& a, const Shape& b);

class Shapes {
 public:
  // A kernel's parameters are uniform, and need not be given.
  Shapes(Function& function, const LoopInfo& loops, const Gang& gang, ArrayRef<Shape> parameters);

  Shape of(const Value* value) const;
  // The divergent branch whose lanes reconverge at the block, if any: one that skips to it, or the
  // latch of a loop that exits to it.
  BranchInst* divergentBranchTo(BasicBlock* block) const;

 private:
  Shape infer(Instruction& instruction) const;
  Shape inferPhi(PHINode& phi) const;
  Shape inferArithmetic(Instruction& instruction) const;
  Shape inferBitwise(Instruction& instruction) const;
  Shape inferComparison(ICmpInst& comparison) const;
  bool extendsWithoutWrapping(CastInst& extension, int64_t stride) const;
  // The number of low bits in which the lanes differ, if no lane carries out of them.
  std::optional<unsigned> differingBits(const Shape& shape) const;

  const DataLayout& layout_;
  const LoopInfo& loops_;
  unsigned lanes_;
  mutable Analyses analyses_;  // for use while the function is unchanged
  DenseMap<const Value*, Shape> shapes_;
};

// The stride of a sum, difference, multiple or cast, from its operands' strides. It holds even if
// the arithmetic wraps.
std::optional<int64_t> strideOfArithmetic(const Instruction& instruction,
                                          ArrayRef<int64_t> strides);

}  // namespace chip::passes
