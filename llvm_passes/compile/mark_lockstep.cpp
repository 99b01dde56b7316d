// Code written for AMD's hardware lets the lanes of a warp talk through shared memory with no
// barrier, as they run in lockstep. This adds the warp barriers that such code implies.
#include <llvm/Analysis/ValueTracking.h>

#include "common/built_ins.h"
#include "common/kernels.h"
#include "passes.h"

namespace chip::passes {
namespace {

using Objects = SmallVector<const Value*, 2>;

// The shared variables that an access may touch; empty if it touches none.
Objects sharedObjectsOf(const Instruction& access) {
  const Value* address = getLoadStorePointerOperand(&access);
  if (!address || access.isAtomic()) return {};
  Objects objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  erase_if(objects, [](const Value* object) { return addressSpaceOf(object) != kShared; });
  return objects;
}

// Whole variables are compared: s[t] and s[t + 1] differ within a lane, but not between lanes.
bool mayOverlap(const Objects& a, const Objects& b) {
  return any_of(a, [&](const Value* object) { return is_contained(b, object); });
}

void addWarpBarrier(Instruction* before) {
  IRBuilder<> builder(before);
  callWarpOperation(builder, kSyncWarp, builder.getInt32(0));
}

// A shared access, or a barrier.
struct Step {
  Instruction* instruction;
  Objects objects;
  bool isFenced;  // nothing before it can race with what follows
};

// A load and a store through one pointer are most often a lane's work on a cell of its own.
bool usePointersThatDiffer(const Instruction& a, const Instruction& b) {
  return getLoadStorePointerOperand(&a)->stripPointerCasts() !=
         getLoadStorePointerOperand(&b)->stripPointerCasts();
}

bool mayShareCell(const Instruction& a, const Instruction& b) {
  return a.getParent() == b.getParent() || usePointersThatDiffer(a, b);
}

class Paths {
 public:
  explicit Paths(Function& kernel) {
    for (BasicBlock* block : ReversePostOrderTraversal(&kernel)) {
      for (Instruction& instruction : *block) {
        Step step{&instruction, sharedObjectsOf(instruction),
                  isBarrier(&instruction) || calleeNameOf(&instruction) == kSyncWarp};
        if (step.isFenced || !step.objects.empty()) steps_[block].push_back(std::move(step));
      }
    }
  }

  void fence() {
    const Objects exchanged = exchangedObjects();
    for (auto& [block, steps] : steps_) {
      for (Step& step : steps) {
        if (!mayOverlap(step.objects, exchanged) || !followsRival(step, mayShareCell)) continue;
        addWarpBarrier(step.instruction);
        step.isFenced = true;
      }
    }
  }

 private:
  // Lanes may be passing values through what is volatile, or is stored and later loaded.
  Objects exchangedObjects() const {
    Objects exchanged;
    for (const auto& [block, steps] : steps_) {
      for (const Step& step : steps) {
        if (all_of(step.objects,
                   [&](const Value* object) { return is_contained(exchanged, object); }))
          continue;
        if (step.instruction->isVolatile() ||
            (isa<LoadInst>(step.instruction) && followsRival(step, usePointersThatDiffer)))
          append_range(exchanged, step.objects);
      }
    }
    return exchanged;
  }

  // Whether some path with no barrier leads to a load from a store, or to a store from a load.
  bool followsRival(const Step& step,
                    function_ref<bool(const Instruction&, const Instruction&)> counts) const {
    SetVector<BasicBlock*> earlier;
    const auto holdsRival = [&](BasicBlock* block, ArrayRef<Step> steps) {
      for (const Step& other : reverse(steps)) {
        if (other.instruction->getOpcode() != step.instruction->getOpcode() &&
            mayOverlap(other.objects, step.objects) &&
            counts(*other.instruction, *step.instruction))
          return true;
        if (other.isFenced) return false;
      }
      earlier.insert(pred_begin(block), pred_end(block));
      return false;
    };
    BasicBlock* own = step.instruction->getParent();
    if (holdsRival(own, {stepsOf(own).data(), &step})) return true;
    for (size_t i = 0; i < earlier.size(); ++i)
      if (holdsRival(earlier[i], stepsOf(earlier[i]))) return true;
    return false;
  }

  ArrayRef<Step> stepsOf(BasicBlock* block) const {
    const auto* found = steps_.find(block);
    return found == steps_.end() ? ArrayRef<Step>() : ArrayRef(found->second);
  }

  MapVector<BasicBlock*, std::vector<Step>> steps_;
};

// Lanes may also write one cell in turn, so these are kept in order with every other access.
void fenceVolatileStores(Function& kernel) {
  for (Instruction& instruction : instructions(kernel)) {
    if (!isa<StoreInst>(instruction) || !instruction.isVolatile() ||
        sharedObjectsOf(instruction).empty())
      continue;
    addWarpBarrier(&instruction);
    addWarpBarrier(instruction.getNextNode());
  }
}

}  // namespace

void markLockstep(Module& module) {
  for (Function* kernel : kernelsOf(module)) {
    fenceVolatileStores(*kernel);
    Paths(*kernel).fence();
  }
}

}  // namespace chip::passes
