// Two calls may meet if each is made by only some of the lanes that it names, and the lanes that
// skip the first may come to the second. A call that all its lanes make is where they reconverge,
// so code for AMD's GPUs, whose masks may name lanes that never come, keeps its meaning.
#include "analysis/meetings.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

namespace chip::passes {
namespace {

using namespace PatternMatch;

// One way out of a branch, and the calls there that name lanes which may go another way.
struct Side {
  const DivergentBranch* branch;
  BasicBlock* start;
  SmallVector<CallInst*> calls;

  const BranchInst* twoWayBranch() const {
    return dyn_cast<BranchInst>(branch->block->getTerminator());
  }
  bool isTrueSide() const { return start == branch->block->getTerminator()->getSuccessor(0); }
};

bool mayPair(const CallInst& a, const CallInst& b) {
  const Value *first = a.getArgOperand(0), *second = b.getArgOperand(0);
  return meetingKindOf(a) == meetingKindOf(b) &&
         (first == second || !isa<Constant>(first) || !isa<Constant>(second));
}

// Whether the mask comes from a vote taken on the side, or from a vote on the branch's condition.
bool namesOnlyLanesOf(const Value* mask, const Side& side, const Blocks& blocks,
                      SmallPtrSetImpl<const Value*>& assumed) {
  auto* source = dyn_cast<Instruction>(const_cast<Value*>(mask));
  if (!source) return match(mask, m_Zero());
  if (!assumed.insert(mask).second) return true;
  const auto holds = [&](const Value* part) {
    return namesOnlyLanesOf(part, side, blocks, assumed);
  };
  bool result = false;
  if (calleeNameOf(source) == kBallot) {
    const Value* condition = side.branch->block->getTerminator()->getOperand(0);
    result = blocks.contains(source->getParent()) ||
             (side.twoWayBranch() && side.isTrueSide() &&
              match(source->getOperand(1),
                    m_CombineOr(m_ZExt(m_Specific(condition)),
                                m_Select(m_Specific(condition), m_Value(), m_Zero()))));
  } else if (source->getOpcode() == Instruction::And) {
    result = any_of(source->operands(), holds);
  } else if (isa<PHINode, SelectInst>(source)) {
    result = all_of(drop_begin(source->operands(), isa<SelectInst>(source)), holds);
  }
  if (!result) assumed.erase(mask);
  return result;
}

bool staysWithinClasses(const LaneValue& mask, const LaneClasses& classes) {
  if (!mask.isKnown()) return false;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    const auto names = [&](unsigned other) { return (mask.offsets[lane] >> other & 1) != 0; };
    for (unsigned other = 0; other < kWarpSize; ++other)
      if (names(lane) && names(other) && classes[lane] != classes[other]) return false;
  }
  return true;
}

void addSides(const DivergentBranch& branch, const LaneValues& values,
              const DominatorTree& dominators, std::vector<Side>& sides) {
  // The lanes come together again where the sides merge, if there is only one such place.
  Blocks merges = mergesOf(branch, dominators);
  merges.remove(branch.join);
  SmallVector<BasicBlock*> ends{branch.join, branch.block};
  if (merges.size() == 1) ends.push_back(merges.front());
  const LaneClasses classes = values.sidesOf(branch.block);
  for (BasicBlock* start : Blocks(succ_begin(branch.block), succ_end(branch.block))) {
    Blocks blocks = reachable(start, ends);
    const auto loopsBack = [&](BasicBlock* from) { return blocks.contains(from); };
    if (start == branch.block || any_of(predecessors(branch.block), loopsBack))
      blocks.insert(branch.block);
    Side side{&branch, start, {}};
    for (BasicBlock* block : blocks) {
      for (Instruction& call : *block) {
        SmallPtrSet<const Value*, 8> assumed;
        if (isMasked(&call) && !staysWithinClasses(values.of(call.getOperandUse(0)), classes) &&
            !namesOnlyLanesOf(call.getOperand(0), side, blocks, assumed))
          side.calls.push_back(cast<CallInst>(&call));
      }
    }
    if (!side.calls.empty()) sides.push_back(std::move(side));
  }
}

// As in `if (odd) sync(); ...; if (!odd) sync();`, which puts the halves a call out of step.
bool areExclusive(const Side& a, const Side& b) {
  return a.twoWayBranch() && b.twoWayBranch() &&
         isImpliedCondition(a.twoWayBranch()->getCondition(), b.twoWayBranch()->getCondition(),
                            a.start->getDataLayout(), a.isTrueSide()) == !b.isTrueSide();
}

// The branches that the lanes which avoid the side can reach before they must wait. The call at
// which they wait may be in a later loop, and then the branch that repeats it counts too.
Blocks branchesAhead(const Side& side, ArrayRef<Side> sides,
                     function_ref<bool(const Instruction&)> waitsAt) {
  SmallVector<Instruction*> starts;
  for (BasicBlock* other : successors(side.branch->block))
    if (other != side.start) starts.push_back(&other->front());
  Blocks ahead;
  walkFrom(starts, [&](Instruction& instruction) {
    if (instruction.isTerminator()) ahead.insert(instruction.getParent());
    if (!waitsAt(instruction)) return !isBarrier(&instruction);
    for (const Side& other : sides) {
      const DivergentBranch& repeat = *other.branch;
      if (repeat.influenced.contains(repeat.block) &&
          !repeat.influenced.contains(side.branch->block) &&
          is_contained(other.calls, &instruction))
        ahead.insert(repeat.block);
    }
    return false;
  });
  return ahead;
}

void addMeetings(const Side& side, ArrayRef<Side> sides, std::vector<Meeting>& meetings) {
  const Blocks atAll = branchesAhead(side, sides, [](const Instruction&) { return false; });
  DenseMap<std::pair<StringRef, Value*>, Blocks> aheadByKind;
  for (CallInst* call : side.calls) {
    const auto [ahead, isNew] =
        aheadByKind.try_emplace({meetingKindOf(*call), call->getArgOperand(0)});
    if (isNew) {
      ahead->second = branchesAhead(side, sides, [&](const Instruction& other) {
        return isMasked(&other) && mayPair(*call, cast<CallInst>(other));
      });
    }
    for (const Side& other : sides) {
      BasicBlock* branch = other.branch->block;
      const bool isSibling = other.branch == side.branch && &other != &side;
      if (!isSibling && !ahead->second.contains(branch) &&
          !(atAll.contains(branch) && areExclusive(side, other)))
        continue;
      for (CallInst* partner : other.calls)
        if (mayPair(*call, *partner)) meetings.emplace_back(call, partner);
    }
  }
}

}  // namespace

bool isMaskless(const Value* operation) {
  return isWarpOperation(operation) && match(cast<CallInst>(operation)->getArgOperand(0), m_Zero());
}

bool isMasked(const Value* operation) {
  return isWarpOperation(operation) && !isMaskless(operation);
}

StringRef meetingKindOf(const CallInst& operation) {
  const StringRef name = calleeNameOf(&operation);
  return name == kShuffleBy ? kShuffle : name;
}

std::vector<Meeting> meetingsOf(Function& kernel, const WarpShape& shape) {
  if (divergentBranchesOver(kernel, isMasked).empty()) return {};
  const LaneValues values(kernel, shape);
  const DominatorTree dominators(kernel);
  std::vector<Side> sides;
  for (const DivergentBranch& branch : values.branches())
    if (values.splitsWarp(branch.block)) addSides(branch, values, dominators, sides);
  std::vector<Meeting> meetings;
  for (const Side& side : sides) addMeetings(side, sides, meetings);
  return meetings;
}

}  // namespace chip::passes
