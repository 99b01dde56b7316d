#include "analysis/lockstep.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>

#include "analysis/lane_addresses.h"
#include "analysis/meetings.h"
#include "analysis/thread_indices.h"
#include "analysis/thread_table.h"
#include "analysis/waits.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"

namespace chip::passes {
namespace {

// The variables that an access may touch. Null stands for any.
using Objects = SmallVector<const Value*, 2>;

bool mayOverlap(const Objects& a, const Objects& b) {
  return any_of(a, [&](const Value* first) {
    return any_of(b, [&](const Value* second) { return !first || !second || first == second; });
  });
}

bool makesSharedAddressGeneric(Function* function) {
  const auto isCast = [](const Value* value) {
    const auto* cast = dyn_cast<AddrSpaceCastOperator>(value);
    return cast && cast->getSrcAddressSpace() == kShared;
  };
  return any_of(instructions(function), [&](const Instruction& instruction) {
    return isCast(&instruction) || any_of(instruction.operand_values(), isCast);
  });
}

bool isFence(const Instruction& instruction) {
  return isa<FenceInst>(instruction) || spirvNameOf(&instruction) == "MemoryBarrier";
}

// Finds the objects of the accesses in one function and its callees.
class ObjectFinder {
 public:
  explicit ObjectFinder(Function& function)
      : function_(function), hasFence_(any_of(instructions(function), isFence)) {}

  Objects operator()(const Instruction& access) {
    const Value* address = accessedAddressOf(access);
    if (!address) return {};
    Objects objects;
    getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
    for (const Value* object : objects) {
      if (addressSpaceOf(object) == kGeneric && genericMayBeShared()) return {nullptr};
    }
    erase_if(objects, [&](const Value* object) {
      const unsigned space = addressSpaceOf(object);
      return space != kShared && (space == kPrivate || !(access.isVolatile() || hasFence_));
    });
    // A device function's parameters may be the same, or a variable.
    for (const Value*& object : objects) {
      if (isa<Argument>(object) && !isKernel(*access.getFunction())) object = nullptr;
    }
    return objects;
  }

 private:
  bool genericMayBeShared() {
    if (!genericMayBeShared_) {
      Functions own;
      own.insert(&function_);
      genericMayBeShared_ = any_of(withCallers(own), [](Function* caller) {
        return isKernel(*caller) &&
               any_of(functionsReachedFrom(*caller), makesSharedAddressGeneric);
      });
    }
    return *genericMayBeShared_;
  }

  Function& function_;
  bool hasFence_;  // then lanes may pass values through global memory too
  std::optional<bool> genericMayBeShared_;
};

// An access, a call that makes some, or a barrier.
struct Step {
  Instruction* instruction;
  Objects objects;
  bool reads = false;
  bool writes = false;
  bool isFenced = false;  // nothing before it can race with what follows
  std::optional<LaneAddress> address;
};

Step stepOf(Instruction& instruction, ObjectFinder& objectsOf) {
  Step step{&instruction, objectsOf(instruction)};
  step.isFenced = isBarrier(&instruction) || calleeNameOf(&instruction) == kSyncWarp;
  reaches(instruction, [&](const Instruction& access) {
    if (objectsOf(access).empty() || isSelfContained(*access.getFunction())) return false;
    if (&access != &instruction) step.objects = {nullptr};
    step.reads |= isa<LoadInst>(access) || !access.use_empty();
    step.writes |= changesMemory(access);
    return false;
  });
  return step;
}

class Paths {
 public:
  Paths(Function& function, ThreadTable* threads)
      : threads_(threads),
        objectsOf_(function),
        dominators_(function),
        addresses_(axesReadBy(function)),
        axes_(axesReadBy(function)) {
    for (BasicBlock* block : ReversePostOrderTraversal(&function)) {
      for (Instruction& instruction : *block) {
        if (threads && isMasklessWarpBarrier(&instruction)) continue;
        Step step = stepOf(instruction, objectsOf_);
        if (step.isFenced || step.reads || step.writes) steps_[block].push_back(std::move(step));
      }
    }
    if (steps_.empty()) return;
    for (const auto& [block, steps] : steps_) guards_[block] = indexGuardOf(block, dominators_);
    for (const Wait& wait : waitsOf(function)) {
      notePolls(wait);
      hasWaits_ = true;
    }
  }

  // Lanes pass values through a variable if one loads what another stored, or if it is volatile.
  // Only then is the order of its other accesses kept too. A table's barriers replace others, and
  // so must keep every order that those may have.
  std::vector<Instruction*> fence() {
    Objects exchanged;
    if (threads_) exchanged.push_back(nullptr);
    for (auto& [block, steps] : steps_) {
      for (Step& step : steps) {
        const bool isVolatile = step.instruction->isVolatile();
        const auto passesValue = [&](const Step& earlier) {
          return (earlier.writes && step.reads) || (isVolatile && earlier.reads);
        };
        if ((step.reads || isVolatile) && !mayOverlap(step.objects, exchanged) &&
            followsConflict(step, passesValue))
          append_range(exchanged, step.objects);
      }
    }
    std::vector<Instruction*> fenced;
    for (auto& [block, steps] : steps_) {
      for (Step& step : steps) {
        if (mayOverlap(step.objects, exchanged) && followsConflict(step))
          fenced.push_back(placeBarrierFor(step));
      }
    }
    return fenced;
  }

 private:
  // It comes ahead of the branches that lead to the step, where it can. Inside one it would not
  // stop a compiler from making `if (a) store; if (b) load;` two arms that run in either order.
  // But lanes that wait for each other must be free to stay apart.
  Instruction* placeBarrierFor(Step& step) {
    constexpr unsigned kMostBranches = 8;
    BasicBlock *own = step.instruction->getParent(), *earliest = nullptr;
    const DomTreeNode* node = hasWaits_ ? nullptr : dominators_[own]->getIDom();
    for (unsigned passed = 0; node && passed < kMostBranches; node = node->getIDom(), ++passed) {
      BasicBlock* block = node->getBlock();
      if (const Loop* loop = loops_.getLoopFor(block); loop && !loop->contains(own)) continue;
      if (!fencedAtEnd_.insert(block).second) break;
      const bool suffices = !followsConflict(step);
      fencedAtEnd_.erase(block);
      if (!suffices) break;
      earliest = block;
    }
    if (!earliest) {
      step.isFenced = true;
      return step.instruction;
    }
    fencedAtEnd_.insert(earliest);
    return earliest->getTerminator();
  }

  // A loop that only reads until it sees a write does not mind when that comes.
  void notePolls(const Wait& wait) {
    for (Instruction* poll : wait.polls) {
      const Objects objects = objectsOf_(*poll);
      const auto changesIt = [&](const Step& step) {
        return step.writes && mayOverlap(step.objects, objects);
      };
      if (none_of(wait.blocks, [&](BasicBlock* b) { return any_of(stepsOf(b), changesIt); }))
        polls_.insert(poll);
    }
  }

  const LaneAddress& addressOf(Step& step) {
    if (step.address) return *step.address;
    Instruction& access = *step.instruction;
    return step.address.emplace(
        addresses_.of(access, accessedAddressOf(access), bytesAccessedBy(access)));
  }

  // `samePointers` says that a pointer which both use has not changed between them.
  bool conflict(Step& earlier, Step& later, bool samePointers) {
    const Instruction &first = *earlier.instruction, &second = *later.instruction;
    if (!(earlier.writes || later.writes) || !mayOverlap(earlier.objects, later.objects) ||
        polls_.contains(&first))
      return false;
    // Atomic updates may come in any order, but an atomic read expects the warp's earlier ones.
    if (isAtomicAccess(first) && isAtomicAccess(second) &&
        (later.writes || polls_.contains(&second)))
      return false;
    const IndexGuard guard = guards_.lookup(first.getParent());
    if (guard.admitsOneLane(axes_) && guard.condition == guards_[second.getParent()].condition)
      return false;
    const Value *from = accessedAddressOf(first), *to = accessedAddressOf(second);
    if (!from || !to) return true;
    // Clang has already treated plain accesses through one pointer as a thread's own. But in a
    // tuned kernel, that pointer may have been two.
    const bool isUpdate = !earlier.writes && first.getParent() == second.getParent();
    const bool isPlain = !first.isVolatile() && !second.isVolatile() && !isAtomicAccess(first) &&
                         !isAtomicAccess(second);
    if (!threads_ && samePointers && from->stripPointerCasts() == to->stripPointerCasts() &&
        (isPlain || isUpdate))
      return false;
    return lanesMayCollide(addressOf(earlier), addressOf(later)) &&
           !(threads_ && threads_->keepsLanesApart(*earlier.instruction, *later.instruction));
  }

  // Whether some path with no barrier leads to the step from a chosen one that conflicts with it.
  bool followsConflict(Step& step, function_ref<bool(const Step&)> isChosen = nullptr) {
    const Value* address = accessedAddressOf(*step.instruction);
    const auto* pointer = address ? dyn_cast<Instruction>(address->stripPointerCasts()) : nullptr;
    SetVector<std::pair<BasicBlock*, unsigned>> earlier;  // and whether the pointer is the same
    const auto holdsConflict = [&](BasicBlock* block, MutableArrayRef<Step> steps, bool isSame) {
      for (Step& other : reverse(steps)) {
        if ((!isChosen || isChosen(other)) && conflict(other, step, isSame)) return true;
        if (other.isFenced) return false;
      }
      isSame &= !pointer || pointer->getParent() != block;
      for (BasicBlock* from : predecessors(block)) earlier.insert({from, isSame});
      return false;
    };
    BasicBlock* own = step.instruction->getParent();
    if (holdsConflict(own, {stepsOf(own).data(), &step}, true)) return true;
    for (size_t i = 0; i < earlier.size(); ++i) {
      const auto [block, isSame] = earlier[i];
      if (!fencedAtEnd_.contains(block) && holdsConflict(block, stepsOf(block), isSame))
        return true;
    }
    return false;
  }

  MutableArrayRef<Step> stepsOf(BasicBlock* block) {
    auto* found = steps_.find(block);
    return found == steps_.end() ? MutableArrayRef<Step>() : MutableArrayRef(found->second);
  }

  ThreadTable* threads_;
  ObjectFinder objectsOf_;
  DominatorTree dominators_;
  const LoopInfo loops_{dominators_};
  LaneAddresses addresses_;
  unsigned axes_;
  MapVector<BasicBlock*, std::vector<Step>> steps_;
  DenseMap<const BasicBlock*, IndexGuard> guards_;
  DenseSet<const Instruction*> polls_;
  bool hasWaits_ = false;
  DenseSet<const BasicBlock*> fencedAtEnd_;
};

}  // namespace

std::vector<Instruction*> unfencedExchangesOf(Function& function, ThreadTable* threads) {
  return Paths(function, threads).fence();
}

bool isMasklessWarpBarrier(const Value* value) {
  return calleeNameOf(value) == kSyncWarp && isMaskless(value);
}

void fenceWarpBefore(ArrayRef<Instruction*> places) {
  for (Instruction* place : places) {
    IRBuilder<> builder(place);
    callWarpOperation(builder, kSyncWarp, builder.getInt32(0));
  }
}

}  // namespace chip::passes
