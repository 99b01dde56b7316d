#include "analysis/releases.h"

#include <llvm/Analysis/ValueTracking.h>

#include "analysis/lane_addresses.h"
#include "analysis/lockstep.h"
#include "analysis/meetings.h"
#include "analysis/thread_indices.h"
#include "common/calls.h"

namespace chip::passes {
namespace {

// How sure it is that a write changes what a wait polls.
enum class Overlap { None, Possible, SameObject, SameAddress };

// A pointer that is kept in memory is loaded once for the acquire, and again for the release.
bool isSamePointer(const Value* a, const Value* b) {
  const auto *first = dyn_cast<LoadInst>(a), *second = dyn_cast<LoadInst>(b);
  if (!first || !second) return a == b;
  int64_t firstAt = 0, secondAt = 0;
  const DataLayout& layout = first->getDataLayout();
  return isSamePointer(GetPointerBaseWithConstantOffset(first->getOperand(0), firstAt, layout),
                       GetPointerBaseWithConstantOffset(second->getOperand(0), secondAt, layout)) &&
         firstAt == secondAt;
}

bool publishes(const Instruction& write) { return write.isVolatile() || isAtomicAccess(write); }

Overlap overlapOf(const Instruction& write, const Instruction& poll) {
  if (const Function* callee = definedCalleeOf(&write)) {
    const bool mayRelease = !isSelfContained(*callee) && reaches(write, [](const Instruction& i) {
      return changesMemory(i) && addressSpaceOf(accessedAddressOf(i)) != kPrivate;
    });
    return mayRelease ? Overlap::Possible : Overlap::None;
  }
  if (!changesMemory(write)) return Overlap::None;
  const Value *written = accessedAddressOf(write), *polled = accessedAddressOf(poll);
  if (!polled) return addressSpaceOf(written) != kPrivate ? Overlap::Possible : Overlap::None;

  const DataLayout& layout = write.getDataLayout();
  int64_t writtenAt = 0, polledAt = 0;
  const Value* base = GetPointerBaseWithConstantOffset(written, writtenAt, layout);
  if (isSamePointer(base, GetPointerBaseWithConstantOffset(polled, polledAt, layout))) {
    if (writtenAt == polledAt) return Overlap::SameAddress;
    // One thread's flags[i] is another's flags[i + 1].
    if (isa<Instruction>(base->stripPointerCasts())) return Overlap::SameObject;
    const auto isWithin = [&](int64_t gap, Type* type) {
      return gap >= 0 && gap < static_cast<int64_t>(layout.getTypeStoreSize(type));
    };
    Type* type = isa<StoreInst>(write) ? write.getOperand(0)->getType() : poll.getType();
    return isWithin(writtenAt - polledAt, poll.getType()) || isWithin(polledAt - writtenAt, type)
               ? Overlap::SameObject
               : Overlap::None;
  }
  written = getUnderlyingObject(written, /*MaxLookup=*/0);
  polled = getUnderlyingObject(polled, /*MaxLookup=*/0);
  if (isSamePointer(written, polled)) return Overlap::SameObject;
  const unsigned first = addressSpaceOf(written), second = addressSpaceOf(polled);
  if ((first != second && first != kGeneric && second != kGeneric) ||
      (isa<GlobalVariable>(written) && isa<GlobalVariable>(polled)))
    return Overlap::None;
  // Plain stores through other arguments are what nearly every kernel ends with.
  const bool areArguments = isa<Argument>(written) && isa<Argument>(polled);
  return publishes(write) || !areArguments ? Overlap::Possible : Overlap::None;
}

Overlap overlapOf(const Instruction& write, const Wait& wait) {
  Overlap overlap = Overlap::None;
  for (const Instruction* poll : wait.polls) overlap = std::max(overlap, overlapOf(write, *poll));
  return overlap;
}

// As in a look-back with a column of flags for each thread. A warp must be part of one row.
bool staysInColumns(Instruction& write, const Wait& wait, LaneAddresses& addresses) {
  const auto addressOf = [&](Instruction& access) -> std::optional<LaneAddress> {
    const Value* pointer = accessedAddressOf(access);
    if (!pointer) return std::nullopt;
    return inAnyRow(addresses.of(access, pointer, bytesAccessedBy(access)));
  };
  const std::optional<LaneAddress> written = addressOf(write);
  if (!written || !isa<Argument, GlobalVariable>(written->base)) return false;
  return all_of(wait.polls, [&](Instruction* poll) {
    const std::optional<LaneAddress> polled = addressOf(*poll);
    return polled && !lanesMayCollide(*written, *polled);
  });
}

SmallVector<Instruction*> exitsOf(const Wait& wait) {
  SmallVector<Instruction*> exits;
  for (BasicBlock* block : wait.blocks) {
    for (BasicBlock* next : successors(block))
      if (!wait.blocks.contains(next)) exits.push_back(&next->front());
  }
  return exits;
}

bool leadsTo(const Wait& wait, Instruction* start, bool passesBarriers) {
  bool found = false;
  walkFrom(start, [&](Instruction& instruction) {
    found |= wait.blocks.contains(instruction.getParent());
    return !found && (passesBarriers || !isBarrier(&instruction));
  });
  return found;
}

// What other threads of the block may run while one is at a wait.
class ConcurrentCode {
 public:
  explicit ConcurrentCode(Function& kernel) : kernel_(kernel), dominators_(kernel) {
    const auto isOfInterest = [&](const Value* value) {
      return isBarrier(value) || any_of(waits_, [&](const Wait& wait) {
               return value == wait.header->getTerminator();
             });
    };
    if (!waits_.empty()) divergent_ = divergentBranchesOver(kernel, isOfInterest);
    hasDivergentBarrier_ = any_of(divergent_, [](const DivergentBranch& branch) {
      return any_of(branch.influenced, [](BasicBlock* b) { return containsMatch(b, isBarrier); });
    });
  }

  const std::vector<Wait>& waits() const { return waits_; }
  const DominatorTree& dominators() const { return dominators_; }

  bool hasMatchBeside(const Wait& wait, function_ref<bool(Instruction&)> matches) const {
    const Blocks forks = uniformForksBefore(wait);
    SmallPtrSet<const Instruction*, 4> passed;
    bool found = false;
    for (SmallVector<Instruction*> starts = startsOfIntervalsWith(wait); !starts.empty();) {
      walkFrom(std::exchange(starts, {}), [&](Instruction& instruction) {
        found = found || matches(instruction);
        if (found || isBarrier(&instruction)) return false;
        if (!instruction.isTerminator() || !forks.contains(instruction.getParent())) return true;
        if (!passed.insert(&instruction).second) return false;
        // They all go the way that the waiting thread went.
        for (BasicBlock* side : successors(&instruction))
          if (leadsTo(wait, &side->front(), true)) starts.push_back(&side->front());
        return false;
      });
    }
    return found;
  }

 private:
  // Where other threads may have started the interval between barriers in which one is at the wait.
  SmallVector<Instruction*> startsOfIntervalsWith(const Wait& wait) const {
    SmallVector<Instruction*> starts;
    for (Instruction& instruction : instructions(kernel_))
      if (isBarrier(&instruction)) starts.push_back(instruction.getNextNode());
    // After a divergent barrier, they may have come from any other.
    const bool isOutOfStep = hasDivergentBarrier_ && any_of(starts, [&](Instruction* start) {
                               return leadsTo(wait, start, true);
                             });
    starts.push_back(&kernel_.front().front());
    if (!isOutOfStep)
      erase_if(starts, [&](Instruction* start) { return !leadsTo(wait, start, false); });
    return starts;
  }

  // The uniform branches, outside loops, that a thread at the wait has surely passed.
  Blocks uniformForksBefore(const Wait& wait) const {
    Blocks forks;
    for (auto* node = dominators_[wait.header]->getIDom(); node; node = node->getIDom()) {
      BasicBlock* fork = node->getBlock();
      const auto isThisFork = [&](const DivergentBranch& branch) {
        return branch.block == fork && branch.influenced.contains(wait.header);
      };
      if (succ_size(fork) > 1 && !reachable(to_vector(successors(fork)), {}).contains(fork) &&
          none_of(divergent_, isThisFork))
        forks.insert(fork);
    }
    return forks;
  }

  Function& kernel_;
  const DominatorTree dominators_;
  const std::vector<Wait> waits_ = waitsOf(kernel_);
  std::vector<DivergentBranch> divergent_;  // over barriers and waits
  bool hasDivergentBarrier_ = false;
};

// As in a loop round a whole critical section: no lane leaves it with what a poll acquired.
bool releasesBeforeExits(const Wait& wait) {
  bool escapes = false;
  for (Instruction* poll : wait.polls) {
    walkFrom(poll, [&](Instruction& later) {
      escapes |= !wait.blocks.contains(later.getParent());
      return !escapes &&
             (is_contained(wait.polls, &later) || overlapOf(later, *poll) != Overlap::SameAddress);
    });
  }
  return !escapes;
}

// Whether a write that surely ends the wait may run beside it, as the one that sets a flag does.
bool hasSureRelease(const Wait& wait, const ConcurrentCode& code) {
  return code.hasMatchBeside(wait, [&](Instruction& write) {
    return !wait.blocks.contains(write.getParent()) &&
           overlapOf(write, wait) >= Overlap::SameObject;
  });
}

// After a lock, lanes are alone whatever they call. After a wait that only reads, as in a scan with
// look-back, a call of the program's own is meant for the whole warp.
void addOperationsBeforeRelease(const Wait& wait, const ConcurrentCode& code,
                                DenseSet<const Instruction*>& operations) {
  if (releasesBeforeExits(wait)) return;
  const DominatorTree& dominators = code.dominators();
  const bool isLock = any_of(wait.polls, [](Instruction* poll) { return changesMemory(*poll); });
  // Lanes that skip the loop may share the code after it, unless one lane waits for them all.
  const bool isDelegated = indexGuardOf(wait.header, dominators).fixedIndices != 0;
  const auto followsWait = [&](Instruction& instruction) {
    BasicBlock* block = instruction.getParent();
    return !isBarrier(&instruction) && !wait.blocks.contains(block) &&
           (!isDelegated || dominators.dominates(wait.header, block));
  };
  // Beside a sure release, a plain store through some other pointer is not taken for a second one.
  const bool ignoresPlainStores = hasSureRelease(wait, code);
  const auto reachesRelease = [&](ArrayRef<Instruction*> starts, Overlap least) {
    bool found = false;
    walkFrom(starts, [&](Instruction& later) {
      if (found || !followsWait(later)) return false;
      const bool isIgnored = ignoresPlainStores && isa<StoreInst>(later) && !publishes(later);
      found = overlapOf(later, wait) >= (isIgnored ? Overlap::SameObject : least);
      return true;
    });
    return found;
  };
  // Where no write is surely the release, any may be.
  const Overlap least =
      reachesRelease(exitsOf(wait), Overlap::SameObject) ? Overlap::SameObject : Overlap::Possible;
  walkFrom(exitsOf(wait), [&](Instruction& instruction) {
    if (!followsWait(instruction)) return false;
    if (isWarpOperation(&instruction)) {
      const bool isImplied = isMasklessWarpBarrier(&instruction);
      if (!(isLock || isImplied) || !reachesRelease(&instruction, least)) return false;
      operations.insert(&instruction);
    }
    return overlapOf(instruction, wait) != Overlap::SameAddress;
  });
}

}  // namespace

bool mayWaitForOwnBlock(Function& kernel, bool isOneRow) {
  const ConcurrentCode code(kernel);
  return any_of(code.waits(), [&](const Wait& wait) {
    const IndexGuard guard = indexGuardOf(wait.header, code.dominators());
    const auto isSameThread = [&](BasicBlock* block) {
      return guard.fixes(isOneRow ? kIndexX : kAllAxes) &&
             indexGuardOf(block, code.dominators()).condition == guard.condition;
    };
    return code.hasMatchBeside(wait, [&](Instruction& write) {
      return overlapOf(write, wait) != Overlap::None && !isSameThread(write.getParent());
    });
  });
}

bool sharesIntervalWithWait(Function& kernel, function_ref<bool(const Value*)> matches) {
  const ConcurrentCode code(kernel);
  return any_of(code.waits(), [&](const Wait& wait) {
    return code.hasMatchBeside(wait, [&](Instruction& other) { return matches(&other); });
  });
}

bool mayWaitForOwnWarp(Function& kernel, const WarpShape& shape) {
  const std::vector<Wait> waits = waitsOf(kernel);
  if (waits.empty()) return false;
  const DominatorTree dominators(kernel);
  const LaneValues values(kernel, shape);
  const DenseSet<const Instruction*> passed = operationsBeforeReleases(kernel);
  const bool isPartOfRow = shape.widthFactor >= shape.lanes;
  LaneAddresses addresses(kIndexX);
  bool found = false;
  for (const Wait& wait : waits) {
    const bool isAlone =
        indexGuardOf(wait.header, dominators).admitsOneLane(isPartOfRow ? kIndexX : kAllAxes);
    for (const DivergentBranch& branch : values.branches()) {
      if (!branch.influenced.contains(wait.header) || !values.splitsWarp(branch.block) ||
          (isAlone && wait.blocks.contains(branch.block)))
        continue;
      // The ways that lanes may go while others, on another way, are in the loop.
      SmallVector<Instruction*> starts;
      for (BasicBlock* side : successors(branch.block)) {
        const auto leadsToWait = [&](BasicBlock* other) {
          return other != side && reachable(other, branch.join).contains(wait.header);
        };
        if (any_of(successors(branch.block), leadsToWait)) starts.push_back(&side->front());
      }
      walkFrom(starts, [&](Instruction& instruction) {
        BasicBlock* block = instruction.getParent();
        if (found || isBarrier(&instruction) || wait.blocks.contains(block)) return false;
        found = overlapOf(instruction, wait) != Overlap::None &&
                !(isPartOfRow && staysInColumns(instruction, wait, addresses));
        return !isWarpOperation(&instruction) || passed.contains(&instruction) ||
               branch.influenced.contains(block);
      });
    }
  }
  return found;
}

DenseSet<const Instruction*> operationsBeforeReleases(Function& kernel) {
  const ConcurrentCode code(kernel);
  DenseSet<const Instruction*> operations;
  for (const Wait& wait : code.waits()) addOperationsBeforeRelease(wait, code, operations);
  return operations;
}

}  // namespace chip::passes
