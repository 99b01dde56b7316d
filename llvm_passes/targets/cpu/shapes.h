// How each value differs between the lanes of a gang, in a function with structured branches.
#pragma once

#include <llvm/Analysis/LoopInfo.h>

#include "targets/cpu/gang.h"

namespace chip::passes {

// A linear value is `first + lane * stride`, and wraps as its type does. A uniform one has no
// stride. For both, the kernel's own instruction gives `first` once the lane is taken as zero.
struct Shape {
  bool isLinear = false;
  int64_t stride = 0;
  unsigned zeroBits = 0;  // at the low end of `first`

  bool isUniform() const { return isLinear && stride == 0; }
  bool operator==(const Shape&) const = default;
};

// The most that holds for a value that may have either shape.
Shape meet(const Shape& a, const Shape& b);

class Shapes {
 public:
  // A kernel's parameters are uniform, and need not be given.
  Shapes(Function& function, const LoopInfo& loops, const Gang& gang, ArrayRef<Shape> parameters);

  Shape of(const Value* value) const;
  // The conditional branch that skips to the block or leaves a loop for it, if lanes part there.
  BranchInst* divergentBranchTo(BasicBlock* block) const;

 private:
  Shape infer(Instruction& instruction) const;
  Shape inferPhi(PHINode& phi) const;
  Shape inferArithmetic(Instruction& instruction) const;
  Shape inferBitwise(Instruction& instruction) const;
  // How many low bits hold all the differences between the lanes, with no carry out of them.
  std::optional<unsigned> differingBits(const Shape& shape) const;

  const DataLayout& layout_;
  const LoopInfo& loops_;
  unsigned lanes_;
  DenseMap<const Value*, Shape> shapes_;
};

// The stride of a sum, difference, multiple or cast from those of its operands, whatever wraps.
std::optional<int64_t> strideOfArithmetic(const Instruction& instruction,
                                          ArrayRef<int64_t> strides);

}  // namespace chip::passes
