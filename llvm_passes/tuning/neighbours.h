// How values differ between the neighbouring threads that one work-item will run. The first of
// those has a threadIdx.x that is a multiple of their number.
#pragma once

#include <llvm/Support/KnownBits.h>

#include "common/ir.h"

namespace chip::passes {

class Neighbours {
 public:
  enum class Shape {
    Uniform,
    Consecutive,  // the first thread's is a multiple of their number, and each next is one more
    Varying,
  };

  // It takes the threads to branch alike, so it holds only up to the first branch that is Varying.
  Neighbours(Function& function, const Argument& threadIndex, unsigned count);

  Shape shapeOf(const Value* value) const;
  bool isUniform(const Value* value) const { return shapeOf(value) == Shape::Uniform; }

  // Whether a condition changes only at a few indices, as at the edges of an array.
  bool seldomDiffers(const Value* condition) const;

 private:
  Shape derive(const Instruction& instruction) const;
  Shape deriveArithmetic(const BinaryOperator& operation) const;
  bool isUniformComparison(const ICmpInst& comparison) const;
  KnownBits lowBitsOf(const Value* value) const;
  bool isUniformMultiple(const Value* value) const;

  const DataLayout& layout_;
  const unsigned indexBits_;
  DenseMap<const Value*, Shape> shapes_;
};

}  // namespace chip::passes
