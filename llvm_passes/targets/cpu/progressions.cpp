#include "targets/cpu/progressions.h"

namespace chip::passes {
namespace {

// Applies an extension, right shift, division or mask to a progression. These are linear only
// within a range.
class Step {
 public:
  Step(IRBuilderBase& builder, const Progression& from, Instruction& atFirst, unsigned lanes)
      : builder_(builder), from_(from), atFirst_(atFirst), span_(from.stride * (lanes - 1)) {}

  // The result's stride, and the condition under which it holds.
  std::optional<std::pair<int64_t, Value*>> result() {
    Type* type = from_.first->getType();
    if (!type->isIntegerTy() || !isIntN(type->getIntegerBitWidth(), span_)) return std::nullopt;
    const auto* constant =
        dyn_cast<ConstantInt>(atFirst_.getOperand(atFirst_.getNumOperands() - 1));
    switch (atFirst_.getOpcode()) {
      case Instruction::ZExt:
      case Instruction::SExt:
        return {{from_.stride, staysInRange(isa<SExtInst>(atFirst_))}};
      case Instruction::LShr:
      case Instruction::AShr:
        if (!constant) return std::nullopt;
        return shifted(constant->getLimitedValue(63), atFirst_.getOpcode() == Instruction::AShr);
      case Instruction::UDiv:
      case Instruction::SDiv:
      case Instruction::URem:
      case Instruction::SRem:
        return divided();
      case Instruction::And:
        if (!constant || !constant->getValue().isMask()) return std::nullopt;
        return {{from_.stride, both(staysInRange(false), sameUnder(Instruction::Or))}};
      default:
        return std::nullopt;
    }
  }

 private:
  Value* last() {
    return builder_.CreateAdd(from_.first, ConstantInt::get(from_.first->getType(), span_, true));
  }
  Value* both(Value* a, Value* b) { return builder_.CreateAnd(a, b); }

  Value* staysInRange(bool isSigned) {
    const auto order = isSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE;
    return builder_.CreateICmp(span_ < 0 ? CmpInst::getSwappedPredicate(order) : order, from_.first,
                               last());
  }

  // Whether an operation with the instruction's second operand gives the same result in the first
  // lane and the last.
  Value* sameUnder(Instruction::BinaryOps operation) {
    Value* other = atFirst_.getOperand(1);
    return builder_.CreateICmpEQ(builder_.CreateBinOp(operation, from_.first, other),
                                 builder_.CreateBinOp(operation, last(), other));
  }

  std::pair<int64_t, Value*> shifted(unsigned shift, bool isSigned) {
    if (countr_zero(static_cast<uint64_t>(from_.stride)) >= static_cast<int>(shift))
      return {from_.stride >> shift, staysInRange(isSigned)};
    return {0, both(staysInRange(isSigned), sameUnder(cast<BinaryOperator>(atFirst_).getOpcode()))};
  }

  std::pair<int64_t, Value*> divided() {
    const unsigned opcode = atFirst_.getOpcode();
    const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
    const bool isRemainder = opcode == Instruction::URem || opcode == Instruction::SRem;
    return {
        isRemainder ? from_.stride : 0,
        both(staysInRange(isSigned), sameUnder(isSigned ? Instruction::SDiv : Instruction::UDiv))};
  }

  IRBuilderBase& builder_;
  const Progression& from_;
  Instruction& atFirst_;
  int64_t span_;
};

}  // namespace

std::optional<Progression> Progressions::of(Value* value, unsigned vector) {
  IRBuilderBase& builder = lanes_.builder;
  if (const Shape shape = lanes_.shapes.of(value); shape.isLinear) {
    return {{lanes_.linearAt(value, builder.getInt32(vector * lanes_.gang.vectorLanes())),
             shape.stride, builder.getTrue()}};
  }
  if (!isa<Instruction>(value)) return std::nullopt;
  if (const auto known = known_.find({value, vector}); known != known_.end()) return known->second;
  const IRBuilderBase::InsertPointGuard place(builder);
  const std::optional<Progression> progression = follow(*cast<Instruction>(value), vector);
  return known_[{value, vector}] = progression;
}

std::optional<Progression> Progressions::follow(Instruction& instruction, unsigned vector) {
  if (!isa<BinaryOperator, CastInst, GetElementPtrInst>(instruction) ||
      instruction.getType()->isFloatingPointTy())
    return std::nullopt;
  // An inactive lane's divisor could be zero.
  if (instruction.isIntDivRem() && !lanes_.shapes.of(instruction.getOperand(1)).isUniform())
    return std::nullopt;
  IRBuilderBase& builder = lanes_.builder;
  builder.SetInsertPoint(&instruction);
  SmallVector<Progression, 2> operands;
  for (Value* operand : instruction.operands()) {
    const std::optional<Progression> progression = of(operand, vector);
    if (!progression) return std::nullopt;
    operands.push_back(*progression);
  }

  Instruction* first = builder.Insert(instruction.clone());
  first->dropPoisonGeneratingFlags();
  for (auto [use, operand] : zip(first->operands(), operands)) use.set(operand.first);
  const Progression &left = operands.front(), &right = operands.back();
  const auto both = [&](Value* a, Value* b) {
    return a == builder.getTrue() || a == b ? b
           : b == builder.getTrue()         ? a
                                            : builder.CreateAnd(a, b);
  };
  Value* holds = both(left.holds, right.holds);
  if (left.stride == 0 && right.stride == 0) return {{first, 0, holds}};
  if (const auto stride = strideOfArithmetic(instruction, {left.stride, right.stride}))
    return {{first, *stride, holds}};
  if (operands.size() > 1 && right.stride != 0) return std::nullopt;
  const auto step = Step(builder, left, *first, lanes_.gang.vectorLanes()).result();
  if (!step) return std::nullopt;
  return {{first, step->first, both(holds, step->second)}};
}

}  // namespace chip::passes
