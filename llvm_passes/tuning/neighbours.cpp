#include "tuning/neighbours.h"

#include <llvm/Analysis/ValueTracking.h>

namespace chip::passes {

using enum Neighbours::Shape;

// Phis start with the shape of their first input, and every change after that is to Varying.
Neighbours::Neighbours(Function& function, const Argument& threadIndex, unsigned count)
    : layout_(function.getDataLayout()), indexBits_(Log2_32(count)) {
  shapes_[&threadIndex] = Consecutive;
  const ReversePostOrderTraversal<Function*> order(&function);
  for (bool changed = true; changed;) {
    changed = false;
    for (const BasicBlock* block : order) {
      for (const Instruction& instruction : *block) {
        const Shape shape = derive(instruction);
        const auto [known, isNew] = shapes_.try_emplace(&instruction, shape);
        const bool differs = known->second != shape && known->second != Varying;
        if (differs) known->second = Varying;
        changed |= isNew || differs;
      }
    }
  }
}

Neighbours::Shape Neighbours::shapeOf(const Value* value) const { return shapes_.lookup(value); }

KnownBits Neighbours::lowBitsOf(const Value* value) const {
  return computeKnownBits(value, layout_).zextOrTrunc(indexBits_);
}

bool Neighbours::isUniformMultiple(const Value* value) const {
  return isUniform(value) && lowBitsOf(value).isZero();
}

// i < n is the same for all if n is a multiple, and i <= n if n + 1 is.
bool Neighbours::isUniformComparison(const ICmpInst& comparison) const {
  const bool isSwapped = shapeOf(comparison.getOperand(1)) == Consecutive;
  const Value* bound = comparison.getOperand(isSwapped ? 0 : 1);
  if (comparison.isEquality() || shapeOf(comparison.getOperand(isSwapped ? 1 : 0)) != Consecutive ||
      !isUniform(bound))
    return false;
  const auto predicate = isSwapped ? comparison.getSwappedPredicate() : comparison.getPredicate();
  const bool excludesBound = ICmpInst::isLT(predicate) || ICmpInst::isGE(predicate);
  return excludesBound ? lowBitsOf(bound).isZero() : lowBitsOf(bound).isAllOnes();
}

Neighbours::Shape Neighbours::deriveArithmetic(const BinaryOperator& operation) const {
  const Value *index = operation.getOperand(0), *other = operation.getOperand(1);
  if (operation.isCommutative() && isUniform(index)) std::swap(index, other);
  if (shapeOf(index) != Consecutive || !isUniform(other)) return Varying;
  switch (operation.getOpcode()) {
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Or:
    case Instruction::Xor:
    case Instruction::URem:
      return isUniformMultiple(other) ? Consecutive : Varying;
    case Instruction::UDiv:
      return isUniformMultiple(other) ? Uniform : Varying;
    case Instruction::And:
      return lowBitsOf(other).isAllOnes() ? Consecutive
             : isUniformMultiple(other)   ? Uniform
                                          : Varying;
    case Instruction::LShr:
    case Instruction::AShr:
      return computeKnownBits(other, layout_).getMinValue().uge(indexBits_) ? Uniform : Varying;
    default:
      return Varying;
  }
}

Neighbours::Shape Neighbours::derive(const Instruction& instruction) const {
  if (const auto* phi = dyn_cast<PHINode>(&instruction)) {
    std::optional<Shape> shape;
    for (const Value* input : phi->incoming_values()) {
      if (isa<Instruction>(input) && !shapes_.contains(input)) continue;
      shape = shape.value_or(shapeOf(input)) == shapeOf(input) ? shapeOf(input) : Varying;
    }
    return shape.value_or(Varying);
  }
  if (isa<AllocaInst>(instruction) ||
      (isa<CallInst>(instruction) && instruction.mayReadOrWriteMemory()))
    return Varying;
  if (all_of(instruction.operands(), [&](const Value* operand) { return isUniform(operand); }))
    return Uniform;

  if (const auto* operation = dyn_cast<BinaryOperator>(&instruction))
    return deriveArithmetic(*operation);
  if (const auto* comparison = dyn_cast<ICmpInst>(&instruction))
    return isUniformComparison(*comparison) ? Uniform : Varying;
  const bool keepsLowBits = isa<ZExtInst, SExtInst, TruncInst, FreezeInst>(instruction) &&
                            instruction.getType()->getScalarSizeInBits() > indexBits_;
  return keepsLowBits ? shapeOf(instruction.getOperand(0)) : Varying;
}

bool Neighbours::seldomDiffers(const Value* condition) const {
  // A remainder or a mask with a shorter period changes within many groups of threads.
  constexpr unsigned kShortestPeriod = 64;
  SetVector<const Value*> values;
  values.insert(condition);
  for (size_t next = 0; next < values.size(); ++next) {
    const auto* instruction = dyn_cast<Instruction>(values[next]);
    if (!instruction || shapeOf(instruction) != Varying) continue;
    const bool isSmooth =
        isa<BinaryOperator, CastInst, CmpInst, SelectInst, PHINode, FreezeInst, MinMaxIntrinsic>(
            instruction);
    if (!isSmooth) return false;
    const bool isPeriodic = is_contained({Instruction::URem, Instruction::SRem, Instruction::And},
                                         instruction->getOpcode());
    const auto* period = isPeriodic ? dyn_cast<ConstantInt>(instruction->getOperand(1)) : nullptr;
    if (period && period->getValue().ult(kShortestPeriod - 1)) return false;
    for (const Value* operand : instruction->operands()) values.insert(operand);
  }
  return true;
}

}  // namespace chip::passes
