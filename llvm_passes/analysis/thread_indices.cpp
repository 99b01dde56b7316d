#include "analysis/thread_indices.h"

#include <llvm/IR/PatternMatch.h>

#include "common/amd_imports.h"
#include "common/built_ins.h"
#include "common/kernels.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

// threadIdx.x, or a sum of that and whole rows, as in a thread's number in its block or grid.
bool countsAlongX(const Value* value) {
  const Value *column = nullptr, *a = nullptr, *b = nullptr;
  if (!match(withoutResizing(value), m_c_Add(m_Mul(m_Value(a), m_Value(b)), m_Value(column))))
    return axisOf(value, "LocalInvocationId") == 0u;
  return (axisOf(a, "WorkgroupSize") == 0u || axisOf(b, "WorkgroupSize") == 0u) &&
         countsAlongX(column);
}

unsigned indicesInUnion(const Value* value) {
  const Value *left = nullptr, *right = nullptr;
  if (match(withoutResizing(value), m_Or(m_Value(left), m_Value(right))))
    return indicesInUnion(left) | indicesInUnion(right);
  return threadIndexOf(value);
}

unsigned indicesFixedBy(const Value* condition, bool outcome) {
  const Value *left = nullptr, *right = nullptr;
  if (outcome ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
              : match(condition, m_LogicalOr(m_Value(left), m_Value(right))))
    return indicesFixedBy(left, outcome) | indicesFixedBy(right, outcome);
  const auto* test = dyn_cast<ICmpInst>(condition);
  if (!test || test->getPredicate() != (outcome ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE)) return 0;
  const auto* number = dyn_cast<ConstantInt>(test->getOperand(1));
  if (!number) return 0;
  if (countsAlongX(test->getOperand(0))) return kIndexX;
  return (number->isZero() ? indicesInUnion : threadIndexOf)(test->getOperand(0));
}

}  // namespace

const Value* withoutResizing(const Value* value) {
  constexpr unsigned kFewestBits = 16;
  while (isa<TruncInst, ZExtInst, SExtInst>(value) &&
         value->getType()->getScalarSizeInBits() >= kFewestBits)
    value = cast<Instruction>(value)->getOperand(0);
  return value;
}

std::optional<unsigned> axisOf(const Value* value, StringRef builtIn) {
  value = withoutResizing(value);
  StringRef name = spirvNameOf(value);
  if (!name.consume_front("BuiltIn") || name != builtIn) return std::nullopt;
  const auto* axis = dyn_cast<ConstantInt>(cast<CallInst>(value)->getArgOperand(0));
  return axis ? std::optional<unsigned>(axis->getZExtValue()) : std::nullopt;
}

unsigned threadIndexOf(const Value* value) {
  if (const auto axis = axisOf(value, "LocalInvocationId")) return 1u << *axis;
  value = withoutResizing(value);
  const Value* whole = nullptr;
  const auto* instruction = dyn_cast<Instruction>(value);
  const unsigned lanes = instruction ? warpSizeOf(*instruction->getFunction()) : kWarpSize;
  const bool isLane =
      (calleeNameOf(value) == kLaneId && lanes == kWarpSize) ||
      (match(value, m_And(m_Value(whole), m_SpecificInt(lanes - 1))) && countsAlongX(whole));
  return isLane ? kIndexLane : 0u;
}

unsigned axesReadBy(const Function& function) {
  if (!isKernel(function)) return kAllAxes;
  unsigned axes = kIndexX;
  for (const Function& import : *function.getParent()) {
    if (spirvNameOf(import) != "BuiltInLocalInvocationId") continue;
    for (const User* call : import.users()) {
      const Function* caller = cast<Instruction>(call)->getFunction();
      if (caller == &function || !isKernel(*caller))
        axes |= threadIndexOf(call) ? threadIndexOf(call) : kAllAxes;
    }
  }
  return axes;
}

IndexGuard indexGuardOf(const BasicBlock* block, const DominatorTree& dominators) {
  for (const DomTreeNode* node = dominators.getNode(block); node; node = node->getIDom()) {
    if (!node->getIDom()) break;
    const auto* branch = dyn_cast<BranchInst>(node->getIDom()->getBlock()->getTerminator());
    if (!branch || branch->isUnconditional()) continue;
    for (const unsigned side : {0, 1}) {
      const unsigned fixed = indicesFixedBy(branch->getCondition(), side == 0);
      if (fixed && dominators.dominates({branch->getParent(), branch->getSuccessor(side)}, block))
        return {branch->getCondition(), fixed};
    }
  }
  return {};
}

}  // namespace chip::passes
