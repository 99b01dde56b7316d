#include "analysis/waits.h"

#include <llvm/Analysis/CycleAnalysis.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include "common/atomics.h"
#include "common/calls.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

bool isFence(const Value* value) {
  return isa<FenceInst>(value) || spirvNameOf(value) == "MemoryBarrier" || isBarrier(value);
}

bool othersMayWrite(const Value* address) {
  if (!address || addressSpaceOf(address) == kPrivate) return false;
  const auto* parameter = dyn_cast<Argument>(getUnderlyingObject(address));
  return !parameter || !(parameter->hasByValAttr() ||
                         (parameter->hasNoAliasAttr() && parameter->onlyReadsMemory()));
}

bool isFreshRead(const Instruction& instruction) {
  return (isAtomicAccess(instruction) || instruction.isVolatile()) &&
         !instruction.getType()->isVoidTy() && othersMayWrite(accessedAddressOf(instruction));
}

// Generic for a call, which may access any.
unsigned spaceAccessedBy(const Instruction& instruction) {
  const Value* address = accessedAddressOf(instruction);
  return address ? addressSpaceOf(address) : kGeneric;
}

// Waits are sought both before and after atomics become calls.
bool isCompareAndSwap(const Value* value) {
  return isa<AtomicCmpXchgInst>(value) || spirvNameOf(value) == "AtomicCompareExchange";
}

// Null unless the value is an atomic addition of integers.
const Value* addendOf(const Value* value) {
  if (const auto* update = dyn_cast<AtomicRMWInst>(value))
    return update->getOperation() == AtomicRMWInst::Add ? update->getValOperand() : nullptr;
  return spirvNameOf(value) == "AtomicIAdd" ? cast<CallInst>(value)->getArgOperand(3) : nullptr;
}

// Skips what leaves the bits as they are. That includes `a == b ? a : b`, which is `b`.
const Value* sameBitsAs(const Value* value) {
  while (isa<BitCastInst, FreezeInst, IntToPtrInst, PtrToIntInst>(value))
    value = cast<Instruction>(value)->getOperand(0);
  // The pair that a cmpxchg gives stands for its reading.
  if (const Value* pair = nullptr; match(value, m_ExtractValue<0>(m_Value(pair)))) return pair;
  const auto* choice = dyn_cast<SelectInst>(value);
  const auto* test = choice ? dyn_cast<ICmpInst>(choice->getCondition()) : nullptr;
  if (!test || test->getPredicate() != CmpInst::ICMP_EQ) return value;
  const auto isCompared = [&](const Value* side) {
    return any_of(test->operands(), [&](Value* v) { return sameBitsAs(v) == sameBitsAs(side); });
  };
  return isCompared(choice->getTrueValue()) && isCompared(choice->getFalseValue())
             ? sameBitsAs(choice->getFalseValue())
             : value;
}

class CycleStudy {
 public:
  CycleStudy(const Cycle& cycle, const DominatorTree& dominators,
             const PostDominatorTree& postDominators)
      : cycle_(cycle),
        header_(cycle.getHeader()),
        blocks_(cycle.block_begin(), cycle.block_end()),

        dominators_(dominators),
        postDominators_(postDominators) {
    for (BasicBlock* block : blocks_) append_range(body_, make_pointer_range(*block));
  }

  Wait run() {
    Wait wait{header_, blocks_, {}};
    const auto hasAny = [&](function_ref<bool(const Instruction&)> matches) {
      return any_of(body_, [&](Instruction* i) { return reaches(*i, matches); });
    };
    hasFence_ = hasAny(
        [](const Instruction& i) { return isFence(&i) && !isSelfContained(*i.getFunction()); });
    hasWarpBarrier_ = hasAny([](const Instruction& i) {
      return calleeNameOf(&i) == kSyncWarp && !match(i.getOperand(0), m_Zero());
    });
    if (none_of(body_, [&](Instruction* i) { return isPoll(*i); })) return wait;
    if (any_of(blocks_, [&](BasicBlock* block) { return rulesOutWaiting(block); })) return wait;
    wait.polls = pollsOfExits();
    return wait;
  }

 private:
  SmallVector<Instruction*> pollsOfExits() const {
    return to_vector(
        make_filter_range(decidersOfExits(), [&](Instruction* i) { return isPoll(*i); }));
  }

  bool isInvariant(const Value* value) const {
    const auto* instruction = dyn_cast<Instruction>(value);
    return !instruction || !cycle_.contains(instruction->getParent());
  }

  // A fence makes a plain load fresh. Loops that compute often have warp barriers, so there the
  // load must also repeat its address.
  bool isPoll(const Instruction& instruction) const {
    return reaches(instruction, [&](const Instruction& read) {
      if (isSelfContained(*read.getFunction())) return false;
      if (isFreshRead(read)) return true;
      const Value* address = isa<LoadInst>(read) ? read.getOperand(0) : nullptr;
      return othersMayWrite(address) && (hasFence_ || (hasWarpBarrier_ && isInvariant(address)));
    });
  }

  bool runsInEveryIteration(const BasicBlock* block) const {
    return cycle_.isReducible() && all_of(predecessors(header_), [&](BasicBlock* from) {
             return !blocks_.contains(from) || dominators_.dominates(block, from);
           });
  }

  // A block barrier lets every other thread run, so the loop needs no help.
  bool rulesOutWaiting(BasicBlock* block) const {
    if (!runsInEveryIteration(block)) return false;
    if (containsMatch(block, isBarrier)) return true;
    const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
    if (!branch || branch->isUnconditional()) return false;
    const bool staysIfTrue = blocks_.contains(branch->getSuccessor(0));
    return staysIfTrue != blocks_.contains(branch->getSuccessor(1)) &&
           cannotHoldForEver(branch->getCondition(), staysIfTrue);
  }

  bool cannotHoldForEver(const Value* condition, bool outcome) const {
    const Value *left = nullptr, *right = nullptr;
    if (outcome ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
                : match(condition, m_LogicalOr(m_Value(left), m_Value(right))))
      return cannotHoldForEver(left, outcome) || cannotHoldForEver(right, outcome);
    if (match(condition, m_ExtractValue<1>(m_Value(right)))) {
      const auto* exchange = dyn_cast<AtomicCmpXchgInst>(right);
      return exchange && !outcome &&
             isEarlierReading(sameBitsAs(exchange->getCompareOperand()), exchange);
    }
    const auto* test = dyn_cast<CmpInst>(condition);
    if (!test) return false;
    const CmpInst::Predicate stays = outcome ? test->getPredicate() : test->getInversePredicate();
    left = sameBitsAs(test->getOperand(0));
    right = sameBitsAs(test->getOperand(1));
    if (is_contained({CmpInst::ICMP_NE, CmpInst::FCMP_UNE, CmpInst::FCMP_ONE}, stays))
      return isEarlierReading(left, right) || isEarlierReading(right, left);
    return (ICmpInst::isLT(stays) || ICmpInst::isLE(stays)) && isInvariant(right) && countsUp(left);
  }

  // A compare-and-swap update repeats only if the value changed, so only if others made progress.
  bool isEarlierReading(const Value* earlier, const Value* latest) const {
    if (isInvariant(earlier) || isInvariant(latest)) return false;
    if (const auto* phi = dyn_cast<PHINode>(earlier); phi && phi->getParent() == header_) {
      return all_of(phi->blocks(), [&](BasicBlock* from) {
        return !blocks_.contains(from) || sameBitsAs(phi->getIncomingValueForBlock(from)) == latest;
      });
    }
    const auto* read = cast<Instruction>(earlier);
    return isCompareAndSwap(latest) && !changesMemory(*read) &&
           accessedAddressOf(*read) == accessedAddressOf(*cast<Instruction>(latest));
  }

  // As in `while (atomicAdd(next, 1) < count)`, where the loop never takes its ticket back. With a
  // second poll, the count may be only the limit of a wait.
  bool countsUp(const Value* value) const {
    while (isa<ZExtInst, SExtInst>(value)) value = cast<Instruction>(value)->getOperand(0);
    if (!addendOf(value) || isInvariant(value)) return false;
    const Value* counter = accessedAddressOf(*cast<Instruction>(value));
    return match(addendOf(value), m_StrictlyPositive()) && isInvariant(counter) &&
           none_of(body_,
                   [&](Instruction* other) {
                     return other != value && accessedAddressOf(*other) == counter;
                   }) &&
           pollsOfExits().size() == 1;
  }

  bool controls(BasicBlock* branch, const BasicBlock* block) const {
    return !postDominators_.properlyDominates(block, branch) &&
           any_of(successors(branch),
                  [&](BasicBlock* side) { return postDominators_.dominates(block, side); });
  }

  // The backward slice of the cycle's exits, through data, control and memory.
  SetVector<Instruction*> decidersOfExits() const {
    SetVector<Instruction*> slice;
    const auto add = [&](Value* value) {
      if (!isInvariant(value)) slice.insert(cast<Instruction>(value));
    };
    for (BasicBlock* block : blocks_) {
      if (any_of(successors(block), [&](BasicBlock* next) { return !blocks_.contains(next); }))
        add(block->getTerminator());
    }
    if (slice.empty()) slice.insert(body_.begin(), body_.end());  // a loop with no exit
    SmallPtrSet<const BasicBlock*, 16> controlled;
    SmallDenseSet<unsigned> spacesRead;
    for (size_t i = 0; i < slice.size(); ++i) {
      Instruction* decider = slice[i];
      for_each(decider->operands(), add);
      if (auto* phi = dyn_cast<PHINode>(decider))
        for (BasicBlock* from : phi->blocks()) add(from->getTerminator());
      if (controlled.insert(decider->getParent()).second) {
        for (BasicBlock* block : blocks_)
          if (controls(block, decider->getParent())) add(block->getTerminator());
      }
      const unsigned space = spaceAccessedBy(*decider);
      if (!mayReadWhatTheCycleWrote(*decider) || !spacesRead.insert(space).second) continue;
      for (Instruction* write : body_) {
        const unsigned written = spaceAccessedBy(*write);
        if (write->mayWriteToMemory() && !isAtomicAccess(*write) &&
            (written == space || written == kGeneric || space == kGeneric))
          add(write);
      }
    }
    return slice;
  }

  // As in a flag that is kept in a local array, or passed on through shared memory.
  bool mayReadWhatTheCycleWrote(const Instruction& read) const {
    if (definedCalleeOf(&read)) return true;
    if (!isa<LoadInst>(read)) return false;
    const Value* object = getUnderlyingObject(read.getOperand(0));
    return any_of(body_, [&](Instruction* write) {
      const auto* store = dyn_cast<StoreInst>(write);
      return store ? getUnderlyingObject(store->getPointerOperand()) == object
                   : definedCalleeOf(write) || (isa<CallInst>(write) && isa<AllocaInst>(object));
    });
  }

  const Cycle& cycle_;
  BasicBlock* header_;
  Blocks blocks_;
  const DominatorTree& dominators_;
  const PostDominatorTree& postDominators_;
  std::vector<Instruction*> body_;
  bool hasFence_ = false;
  bool hasWarpBarrier_ = false;
};

}  // namespace

bool isSelfContained(const Function& function) {
  return isLibraryFunction(function) && !function.getName().starts_with(kRecursionLoop);
}

bool isYield(const Value* value) { return calleeNameOf(value) == kYield; }

void emitYield(IRBuilderBase& builder) { callFunction(builder, kYield, builder.getVoidTy(), {}); }

void eraseYields(Function& function) {
  for (CallInst* call : allOf<CallInst>(function))
    if (isYield(call)) call->eraseFromParent();
}

bool isAtomicAccess(const Instruction& instruction) {
  return isAtomicCall(&instruction) || (instruction.isAtomic() && !isa<FenceInst>(instruction));
}

const Value* accessedAddressOf(const Instruction& instruction) {
  if (isAtomicCall(&instruction) || isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    return instruction.getOperand(0);
  return getLoadStorePointerOperand(&instruction);
}

int64_t bytesAccessedBy(const Instruction& access) {
  Type* type = isa<StoreInst>(access) ? access.getOperand(0)->getType() : access.getType();
  if (isa<AtomicCmpXchgInst>(access)) type = access.getOperand(1)->getType();
  if (type->isVoidTy()) type = access.getOperand(3)->getType();
  return static_cast<int64_t>(access.getDataLayout().getTypeStoreSize(type));
}

bool changesMemory(const Instruction& access) {
  const auto* update = dyn_cast<AtomicRMWInst>(&access);
  if (!update && !isAtomicCall(&access)) return isa<StoreInst, AtomicCmpXchgInst>(access);
  const StringRef name = update ? spirvOperationFor(update->getOperation()) : spirvNameOf(&access);
  const bool addsNothing = is_contained({"AtomicIAdd", "AtomicOr", "AtomicXor"}, name) &&
                           match(access.getOperand(update ? 1 : 3), m_Zero());
  return name != "AtomicLoad" && !addsNothing;
}

std::vector<Wait> waitsOf(Function& function) {
  CycleInfo cycles;
  cycles.compute(function);
  SmallVector<const Cycle*> all(cycles.toplevel_cycles());
  if (all.empty()) return {};
  const DominatorTree dominators(function);
  const PostDominatorTree postDominators(function);
  std::vector<Wait> waits;
  for (size_t i = 0; i < all.size(); ++i) {
    append_range(all, all[i]->children());
    Wait wait = CycleStudy(*all[i], dominators, postDominators).run();
    if (!wait.polls.empty()) waits.push_back(std::move(wait));
  }
  return waits;
}

}  // namespace chip::passes
