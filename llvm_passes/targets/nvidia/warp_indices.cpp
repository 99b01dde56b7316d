#include "targets/nvidia/warp_indices.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include "common/built_ins.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

constexpr StringLiteral kFirstLaneIndex = "__chip_first_lane_index";
constexpr unsigned kLaneBits = 5;

bool isThreadIndex(const Value* value) { return spirvNameOf(value) == "BuiltInLocalInvocationId"; }

bool isAlongX(const CallInst& index) { return match(index.getArgOperand(0), m_Zero()); }

bool isMultipleOfWarp(const Value* value, const DataLayout& layout) {
  return computeKnownBits(value, layout).countMinTrailingZeros() >= kLaneBits;
}

Value* indexOfFirstLane(CallInst& index) {
  IRBuilder<> builder(&index);
  CallInst* first = callFunction(builder, kFirstLaneIndex, index.getType(), index.getArgOperand(0));
  first->getCalledFunction()->setDoesNotAccessMemory();
  return first;
}

// For threadIdx.x plus multiples of 32, the same without the lane. Otherwise null.
Value* withoutLane(Value* value) {
  if (isThreadIndex(value))
    return isAlongX(*cast<CallInst>(value)) ? indexOfFirstLane(*cast<CallInst>(value)) : nullptr;
  auto* step = dyn_cast<Instruction>(value);
  if (!step || step->getType()->getScalarSizeInBits() <= kLaneBits) return nullptr;
  const bool isSum = is_contained({Instruction::Add, Instruction::Or}, step->getOpcode());
  if (!isSum && !isa<ZExtInst, SExtInst, TruncInst>(step)) return nullptr;
  const unsigned side = isSum && !isMultipleOfWarp(step->getOperand(1), step->getDataLayout());
  if (side == 1 && !isMultipleOfWarp(step->getOperand(0), step->getDataLayout())) return nullptr;
  Value* rest = withoutLane(step->getOperand(side));
  if (!rest) return nullptr;
  Instruction* copy = IRBuilder<>(step).Insert(step->clone());
  copy->setOperand(side, rest);
  return copy;
}

// Of its first operand.
bool ignoresLaneBits(Instruction& instruction) {
  const APInt* amount = nullptr;
  if (match(&instruction, m_Shr(m_Value(), m_APInt(amount)))) return amount->uge(kLaneBits);
  const auto* comparison = dyn_cast<ICmpInst>(&instruction);
  const bool splitsAtMultiples =
      comparison ? ICmpInst::isLT(comparison->getPredicate()) &&
                       comparison->getOperand(0)->getType()->isIntegerTy()
                 : is_contained({Instruction::UDiv, Instruction::And}, instruction.getOpcode());
  return splitsAtMultiples &&
         isMultipleOfWarp(instruction.getOperand(1), instruction.getDataLayout());
}

}  // namespace

void withUniformWarpIndices(Function& kernel, function_ref<void()> action) {
  for (Instruction* instruction : allOf(kernel)) {
    if (auto* index = dyn_cast<CallInst>(instruction);
        index && isThreadIndex(index) && !isAlongX(*index)) {
      replaceAndErase(index, indexOfFirstLane(*index));
    } else if (ignoresLaneBits(*instruction)) {
      if (Value* first = withoutLane(instruction->getOperand(0))) instruction->setOperand(0, first);
    }
  }
  action();
  for (CallInst* first : callsTo(*kernel.getParent(), kFirstLaneIndex)) {
    IRBuilder<> builder(first);
    Value* index =
        callSpirv(builder, "BuiltInLocalInvocationId", first->getType(), first->getArgOperand(0));
    replaceAndErase(first,
                    isAlongX(*first) ? builder.CreateAnd(index, ~uint64_t{kWarpSize - 1}) : index);
  }
}

}  // namespace chip::passes
