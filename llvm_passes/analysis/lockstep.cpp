#include "analysis/lockstep.h"

#include <llvm/Analysis/ValueTracking.h>

#include "common/built_ins.h"

namespace chip::passes {
namespace {

class Paths {
 public:
  explicit Paths(Function& kernel) {
    for (BasicBlock* block : ReversePostOrderTraversal(&kernel)) {
      for (Instruction& instruction : *block) {
        Step step{&instruction, sharedObjectsOf(instruction), synchronises(instruction)};
        if (step.isFenced || !step.objects.empty()) steps_[block].push_back(std::move(step));
      }
    }
  }

  std::vector<Instruction*> fence() {
    Objects exchanged;  // stored and later loaded
    for (const auto& [block, steps] : steps_) {
      for (const Step& step : steps) {
        if (isa<LoadInst>(step.instruction) && !mayOverlap(step.objects, exchanged) &&
            followsRival(step))
          append_range(exchanged, step.objects);
      }
    }
    std::vector<Instruction*> fenced;
    for (auto& [block, steps] : steps_) {
      for (Step& step : steps) {
        if (!mayOverlap(step.objects, exchanged) || !followsRival(step)) continue;
        fenced.push_back(step.instruction);
        step.isFenced = true;
      }
    }
    return fenced;
  }

 private:
  // A shared access, or a barrier.
  struct Step {
    Instruction* instruction;
    Objects objects;
    bool isFenced;  // nothing before it can race with what follows
  };

  // A load and a store through one pointer are a lane's work on a cell of its own.
  static bool areRivals(const Step& a, const Step& b) {
    return a.instruction->getOpcode() != b.instruction->getOpcode() &&
           mayOverlap(a.objects, b.objects) &&
           getLoadStorePointerOperand(a.instruction)->stripPointerCasts() !=
               getLoadStorePointerOperand(b.instruction)->stripPointerCasts();
  }

  // Whether some path leads from a rival to the step with no barrier.
  bool followsRival(const Step& step) const {
    SetVector<BasicBlock*> earlier;
    const auto holdsRival = [&](BasicBlock* block, ArrayRef<Step> steps) {
      for (const Step& other : reverse(steps)) {
        if (areRivals(other, step)) return true;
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

}  // namespace

Objects sharedObjectsOf(const Instruction& access) {
  const Value* address = getLoadStorePointerOperand(&access);
  if (!address || access.isAtomic()) return {};
  Objects objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  erase_if(objects, [](const Value* object) { return addressSpaceOf(object) != kShared; });
  return objects;
}

bool mayOverlap(const Objects& a, const Objects& b) {
  return any_of(a, [&](const Value* object) { return is_contained(b, object); });
}

bool synchronises(const Instruction& instruction) {
  return isBarrier(&instruction) || calleeNameOf(&instruction) == kSyncWarp;
}

void addWarpBarrier(Instruction* before) {
  IRBuilder<> builder(before);
  callWarpOperation(builder, kSyncWarp, builder.getInt32(0));
}

std::vector<Instruction*> unfencedExchangesOf(Function& kernel) { return Paths(kernel).fence(); }

}  // namespace chip::passes
