// A shuffle from past the warp's end gives the lane's own value, which takes a comparison and a
// select. In a reduction or a scan nothing uses those lanes' results, so a demanded-lanes analysis
// can drop the select. The block must be one row, so that the low bits of threadIdx.x are the lane.
//
//   y = lane < 16 ? shuffleBy(x, 16) : x;   =>   y = shuffleBy(x, 16);
//   if (lane == 0) *out = y;                     if (lane == 0) *out = y;
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/KnownBits.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

using LaneSet = uint32_t;
constexpr LaneSet kAllLanes = ~LaneSet{0};
constexpr unsigned kDeepestCondition = 6;

KnownBits bitsInLane(const Value* value, unsigned lane, unsigned depth = kDeepestCondition) {
  KnownBits known(value->getType()->getIntegerBitWidth());
  if (const auto* number = dyn_cast<ConstantInt>(value))
    return KnownBits::makeConstant(number->getValue());
  const auto* instruction = dyn_cast<Instruction>(value);
  if (!instruction || depth == 0) return known;
  if (calleeNameOf(value) == kLaneId)
    return KnownBits::makeConstant(APInt(known.getBitWidth(), lane));
  if (spirvNameOf(value) == "BuiltInLocalInvocationId" &&
      cast<ConstantInt>(instruction->getOperand(0))->isZero())
    return KnownBits::makeConstant(APInt(Log2_32(kWarpSize), lane)).anyext(known.getBitWidth());
  const auto operand = [&](unsigned i) {
    return bitsInLane(instruction->getOperand(i), lane, depth - 1);
  };
  switch (instruction->getOpcode()) {
    case Instruction::And:
      return operand(0) & operand(1);
    case Instruction::Xor:
      return operand(0) ^ operand(1);
    case Instruction::Trunc:
    case Instruction::ZExt:
      return operand(0).zextOrTrunc(known.getBitWidth());
    default:
      return known;
  }
}

std::optional<bool> compare(const KnownBits& a, const KnownBits& b, CmpInst::Predicate predicate) {
  if (a.isConstant() && b.isConstant())
    return ICmpInst::compare(a.getConstant(), b.getConstant(), predicate);
  if (predicate == CmpInst::ICMP_EQ) return KnownBits::eq(a, b);
  return predicate == CmpInst::ICMP_NE ? KnownBits::ne(a, b) : std::nullopt;
}

LaneSet lanesThatMayGive(const Value* condition, bool outcome) {
  const auto* comparison = dyn_cast<ICmpInst>(condition);
  if (!comparison || !comparison->getOperand(0)->getType()->isIntegerTy()) return kAllLanes;
  LaneSet lanes = 0;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    const std::optional<bool> known =
        compare(bitsInLane(comparison->getOperand(0), lane),
                bitsInLane(comparison->getOperand(1), lane), comparison->getPredicate());
    lanes |= LaneSet{known.value_or(outcome) == outcome} << lane;
  }
  return lanes;
}

class Demands {
 public:
  explicit Demands(Function& kernel) : dominators_(kernel) {}

  // Users are visited first, except phis.
  void visit(Instruction& instruction) {
    LaneSet lanes = 0;
    for (const Use& use : instruction.uses()) lanes |= demandOf(use);
    demands_[&instruction] = lanes;
    auto* choice = dyn_cast<SelectInst>(&instruction);
    if (!choice) return;
    for (const bool outcome : {true, false}) {
      if ((lanes & lanesThatMayGive(choice->getCondition(), !outcome)) == 0)
        return replaceAndErase(choice, choice->getOperand(outcome ? 1 : 2));
    }
  }

 private:
  LaneSet lanesIn(const BasicBlock* block) const {
    LaneSet lanes = kAllLanes;
    for (const DomTreeNode* node = dominators_.getNode(block); node; node = node->getIDom()) {
      const BasicBlock* from = node->getBlock()->getSinglePredecessor();
      const auto* branch = from ? dyn_cast<BranchInst>(from->getTerminator()) : nullptr;
      if (branch && branch->isConditional())
        lanes &=
            lanesThatMayGive(branch->getCondition(), branch->getSuccessor(0) == node->getBlock());
    }
    return lanes;
  }

  LaneSet demandOf(const Use& use) const {
    const auto* user = cast<Instruction>(use.getUser());
    const auto known = demands_.find(user);
    if (isa<PHINode>(user) || known == demands_.end()) return kAllLanes;
    if (isWarpOperation(user)) {
      const bool isMoved = calleeNameOf(user) == kShuffleBy && use.getOperandNo() == 1;
      const auto* offset = isMoved ? dyn_cast<ConstantInt>(user->getOperand(2)) : nullptr;
      return offset ? rotl(known->second, static_cast<int>(offset->getZExtValue() % kWarpSize))
                    : kAllLanes;
    }
    if (!isSafeToSpeculativelyExecute(user)) return lanesIn(user->getParent());
    if (!isa<SelectInst>(user) || use.getOperandNo() == 0) return known->second;
    return known->second & lanesThatMayGive(user->getOperand(0), use.getOperandNo() == 1);
  }

  DominatorTree dominators_;
  DenseMap<const Instruction*, LaneSet> demands_;
};

void dropLaneChoices(Module& module) {
  for (Function* kernel : kernelsOf(module)) {
    Demands demands(*kernel);
    for (BasicBlock* block : post_order(kernel))
      for (Instruction& instruction : make_early_inc_range(reverse(*block)))
        demands.visit(instruction);
  }
}

const RegisterPass kPass("chip-drop-lane-choices", dropLaneChoices);

}  // namespace
}  // namespace chip::passes
