// Arithmetic on an integer of any width, held in integers that SPIR-V has.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// One i32 up to 32 bits, or else i64s, the lowest first. Bits past the width are zero.
struct Limbs {
  unsigned width = 0;
  SmallVector<Value*, 2> parts;
};

class LimbBuilder {
 public:
  explicit LimbBuilder(IRBuilderBase& builder) : builder_(builder) {}

  IntegerType* partType(unsigned width) const { return builder_.getIntNTy(width > 32 ? 64 : 32); }
  static unsigned partCount(unsigned width) { return divideCeil(width, 64); }

  Limbs constant(const APInt& value);
  // To and from an integer of at most 64 bits.
  Limbs split(Value* value);
  Value* join(const Limbs& limbs);

  Limbs resize(const Limbs& limbs, unsigned width, bool isSigned);
  // Division only up to 64 bits.
  Limbs binary(Instruction::BinaryOps operation, const Limbs& a, const Limbs& b);
  Value* compare(CmpInst::Predicate predicate, const Limbs& a, const Limbs& b);
  Limbs select(Value* condition, const Limbs& a, const Limbs& b);

  Limbs load(LoadInst& load);
  void store(StoreInst& store, const Limbs& value);

 private:
  Limbs truncated(Limbs limbs);
  Limbs signExtended(Limbs limbs);
  Limbs addOrSubtract(Instruction::BinaryOps operation, const Limbs& a, const Limbs& b);
  Limbs multiply(const Limbs& a, const Limbs& b);
  Limbs shift(Instruction::BinaryOps operation, const Limbs& a, Value* amount);

  IRBuilderBase& builder_;
};

}  // namespace chip::passes
