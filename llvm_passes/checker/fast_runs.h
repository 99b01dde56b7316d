// A branch for each access keeps loads from merging and overlapping. So a straight-line run of
// accesses is versioned: a copy with no guards runs if one combined test finds them all in bounds.
#pragma once

#include <llvm/IR/ValueHandle.h>

#include "common/ir.h"

namespace chip::passes {

class FastRuns {
 public:
  // Takes each access that needs a guard, with the condition that it is in bounds. The condition is
  // null if the access always needs the slow path.
  FastRuns(Function& kernel, const DenseMap<Instruction*, Value*>& conditions);

  // Repairs SSA form for the values of the two copies. Call it after inserting the guards.
  void join();

 private:
  struct Run {
    Instruction* first = nullptr;
    Instruction* last = nullptr;
    SmallVector<Value*> conditions;
  };

  static void findRuns(BasicBlock& block, const DenseMap<Instruction*, Value*>& conditions,
                       std::vector<Run>& runs);
  void copy(const Run& run);

  // Each original and its copy. The handle follows the original when a guard replaces it by a phi.
  std::vector<std::pair<WeakTrackingVH, Instruction*>> copies_;
};

}  // namespace chip::passes
