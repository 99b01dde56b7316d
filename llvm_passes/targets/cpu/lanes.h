// The vectors that hold a gang's values, and the tools for writing code on them.
#pragma once

#include "targets/cpu/shapes.h"

namespace chip::passes {

// One value for the whole gang: a vector, or two for a warp. Addresses are 64-bit integers.
using Vectors = SmallVector<Value*, 2>;

class Lanes {
 public:
  Lanes(const Gang& gang, const Shapes& shapes, IRBuilderBase& builder)
      : gang(gang), shapes(shapes), builder(builder) {}

  Type* vectorType(Type* scalar) const;
  // 0, step, 2 * step and so on, from the given lane.
  Constant* steps(Type* scalar, int64_t step, unsigned fromLane = 0) const;

  // A linear value is made afresh at each use, so that only its first lane stays live.
  Vectors of(Value* scalar) const;
  void define(Value* scalar, Vectors vectors) { vectors_[scalar] = std::move(vectors); }
  // A linear value in one lane, which is a 32-bit number.
  Value* linearAt(Value* scalar, Value* lane) const;

  Vectors each(function_ref<Value*(unsigned vector)> make) const;
  Vectors select(const Vectors& condition, const Vectors& ifTrue, const Vectors& ifFalse) const;
  // Whatever `condition` holds outside the mask does no harm.
  Vectors within(const Vectors& mask, const Vectors& condition) const;
  Value* any(ArrayRef<Value*> flags) const;
  // A 32-bit number with a bit for each lane.
  Value* bitsOf(ArrayRef<Value*> flags) const;
  // One lane of a gang's value, as the scalar's type.
  Value* extract(const Vectors& vectors, Value* lane, Type* type) const;
  Value* firstLaneOf(Value* bits) const;

  // Runs `make` on a copy of the instruction for each lane of the mask in turn. It splits the
  // builder's block.
  Vectors oneByOne(Instruction& instruction, const Vectors& mask,
                   function_ref<Value*(Instruction& copy)> make) const;

  const Gang& gang;
  const Shapes& shapes;
  IRBuilderBase& builder;

 private:
  DenseMap<Value*, Vectors> vectors_;
};

// Writes `condition ? usual() : unusual()` with branches. They may give null.
Value* emitChoice(IRBuilderBase& builder, Value* condition, function_ref<Value*()> usual,
                  function_ref<Value*()> unusual);

// Each writes, at the builder, what the gang does for one instruction, and gives the result.
Vectors widenOperation(const Lanes& lanes, Instruction& instruction, const Vectors& mask);
Vectors widenShuffle(const Lanes& lanes, CallInst& shuffle, const Vectors& mask);
Value* widenBroadcast(const Lanes& lanes, CallInst& shuffle, const Vectors& mask);
Value* widenBallot(const Lanes& lanes, CallInst& ballot, const Vectors& mask);

}  // namespace chip::passes
