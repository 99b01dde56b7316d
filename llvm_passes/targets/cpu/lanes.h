// Maps each scalar value to the vectors that hold it for a gang, and builds code on those vectors.
#pragma once

#include "targets/cpu/shapes.h"

namespace chip::passes {

// One value for the whole gang: a vector, or two for a warp. Addresses are 64-bit integers.
using Vectors = SmallVector<Value*, 2>;

// Whether a vector of flags is known to be set in every lane.
inline bool isFull(const Value* mask) {
  return isa<Constant>(mask) && cast<Constant>(mask)->isAllOnesValue();
}

class Lanes {
 public:
  Lanes(const Gang& gang, const Shapes& shapes, IRBuilderBase& builder)
      : gang(gang), shapes(shapes), builder(builder) {}

  Type* vectorType(Type* scalar) const;
  // 0, step, 2 * step and so on, from the given lane.
  Constant* steps(Type* scalar, int64_t step, unsigned fromLane = 0) const;

  // A linear value is rematerialised at each use, so that only its first lane stays live.
  Vectors of(Value* scalar) const;
  void define(Value* scalar, Vectors vectors) { vectors_[scalar] = std::move(vectors); }
  // A linear value in one lane. `lane` is an i32.
  Value* linearAt(Value* scalar, Value* lane) const;

  Vectors each(function_ref<Value*(unsigned vector)> make) const;
  Vectors select(const Vectors& condition, const Vectors& ifTrue, const Vectors& ifFalse) const;
  // `mask & condition`, even where `condition` is poison in an inactive lane.
  Vectors narrowMask(const Vectors& mask, const Vectors& condition) const;
  Value* any(ArrayRef<Value*> flags) const;
  // A 32-bit number with a bit for each lane.
  Value* bitsOf(ArrayRef<Value*> flags) const;
  // One lane of a gang's value, as the scalar's type.
  Value* extract(const Vectors& vectors, Value* lane, Type* type) const;
  Value* firstLaneOf(Value* bits) const;
  // vector[sources[lane]] in each lane of one vector.
  Value* permute(Value* vector, Value* sources) const;

  // Scalarises the instruction: emits a loop over the active lanes, and calls `make` on the copy in
  // it. This splits the builder's block.
  Vectors forEachActiveLane(Instruction& instruction, const Vectors& mask,
                            function_ref<Value*(Instruction& copy)> make) const;

  const Gang& gang;
  const Shapes& shapes;
  IRBuilderBase& builder;

 private:
  DenseMap<Value*, Vectors> vectors_;
};

// Emits `condition ? usual() : unusual()` as branches. Both may return null, for no value.
Value* emitChoice(IRBuilderBase& builder, Value* condition, function_ref<Value*()> usual,
                  function_ref<Value*()> unusual);

// A driver's scalar and vector forms of such a function may differ, and a result must not depend on
// whether its operands are known to be uniform. So uniform calls are made on vectors too.
bool roundsByWidth(const Instruction& instruction);
Value* computeInVector(const Lanes& lanes, CallInst& uniformCall);

// Each emits the SIMD form of one instruction at the builder, and returns its result.
Vectors widenOperation(const Lanes& lanes, Instruction& instruction, const Vectors& mask);
Vectors widenShuffle(const Lanes& lanes, CallInst& shuffle, const Vectors& mask);
Value* widenBroadcast(const Lanes& lanes, CallInst& shuffle, const Vectors& mask);
Value* widenBallot(const Lanes& lanes, CallInst& ballot, const Vectors& mask);

}  // namespace chip::passes
