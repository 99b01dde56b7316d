#include "analysis/wrapped_indices.h"

#include <llvm/IR/PatternMatch.h>

#include "analysis/thread_indices.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

// A device function's parameter may be an index, once the driver has inlined the call.
bool mayBeIndex(const Value* value) {
  const auto* parameter = dyn_cast<Argument>(value);
  return threadIndexOf(value) || definedCalleeOf(value) ||
         (parameter && !isKernel(*parameter->getParent()));
}

bool isLinearArithmetic(const Value* value) {
  const auto* instruction = dyn_cast<Instruction>(value);
  return instruction && (isa<PHINode, SelectInst, TruncInst, ZExtInst, SExtInst, FreezeInst,
                             OverflowingBinaryOperator>(value) ||
                         instruction->isBitwiseLogicOp());
}

// The value and the arithmetic that it comes from, with that arithmetic's inputs.
SetVector<const Value*> expressionOf(const Value* value) {
  SetVector<const Value*> parts;
  parts.insert(value);
  for (size_t i = 0; i < parts.size(); ++i) {
    if (!isLinearArithmetic(parts[i])) continue;
    for (const Value* operand : cast<Instruction>(parts[i])->operands()) parts.insert(operand);
  }
  return parts;
}

// A thread's number in the grid wraps only past 2^31 threads. With small constants in it, it wraps
// only where it has run off the end of any array that an int can index.
bool isPlaceInGrid(const SetVector<const Value*>& expression, bool onlyIndexes) {
  constexpr uint64_t kLargestConstant = 1 << 16;
  return all_of(expression, [&](const Value* part) {
    if (const auto* number = dyn_cast<ConstantInt>(part))
      return onlyIndexes && number->getValue().abs().ule(kLargestConstant);
    const auto* product = dyn_cast<MulOperator>(part);
    if (product && !onlyIndexes) {
      return none_of(expressionOf(product),
                     [](const Value* factor) { return threadIndexOf(factor) == kIndexX; });
    }
    return isLinearArithmetic(part) || spirvNameOf(part).starts_with("BuiltIn");
  });
}

bool mayWrap(const Value* value, bool onlyIndexes) {
  if (mayBeIndex(value)) return !threadIndexOf(value) && !onlyIndexes;
  const auto* operation = dyn_cast<OverflowingBinaryOperator>(value);
  if (!isa<TruncInst>(value) && (!operation || operation->hasNoSignedWrap())) return false;
  const SetVector<const Value*> expression = expressionOf(value);
  return any_of(expression, mayBeIndex) && !isPlaceInGrid(expression, onlyIndexes);
}

bool onlyIndexes(const Value* value) {
  return all_of(value->users(), [](const User* user) {
    return isa<GetElementPtrInst>(user) ||
           (isa<OverflowingBinaryOperator>(user) && onlyIndexes(user));
  });
}

// What the instruction sign-extends from 32 bits, if anything.
const Value* widenedBy(const Instruction& instruction) {
  const Value* narrow = nullptr;
  if (!instruction.getType()->isIntegerTy(64)) return nullptr;
  if (match(&instruction, m_SExt(m_Value(narrow))) ||
      match(&instruction, m_AShr(m_Shl(m_Value(narrow), m_SpecificInt(32)), m_Constant())) ||
      match(&instruction, m_AShr(m_Value(narrow), m_Constant())))
    return narrow;
  return nullptr;
}

}  // namespace

bool widensWrappedIndex(Function& function) {
  // Expressions overlap, and each part needs one look for each kind of use.
  DenseSet<std::pair<const Value*, unsigned>> examined;
  return any_of(instructions(function), [&](const Instruction& instruction) {
    const Value* narrow = widenedBy(instruction);
    if (!narrow) return false;
    const bool indexes = onlyIndexes(&instruction);
    // Wide arithmetic that is cut to 32 bits wraps whatever its flags say.
    const SetVector<const Value*> expression = expressionOf(narrow);
    if (!isa<SExtInst>(instruction))
      return any_of(expression, mayBeIndex) && !isPlaceInGrid(expression, indexes);
    return any_of(expression, [&](const Value* part) {
      return examined.insert({part, indexes}).second && mayWrap(part, indexes);
    });
  });
}

}  // namespace chip::passes
