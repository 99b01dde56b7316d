// A branch for each access keeps loads from merging and overlapping. So a straight run of accesses
// gets a second copy with no guards, which is taken if one test finds that they all fit.
#pragma once

#include <llvm/IR/ValueHandle.h>

#include "common/ir.h"

namespace chip::passes {

class FastRuns {
 public:
  // Takes each access that needs a guard, with the condition on which it is surely right. That is
  // null if the access always needs a closer look.
  FastRuns(Function& kernel, const DenseMap<Instruction*, Value*>& conditions);

  // Lets later code use the values of whichever copy ran. It comes after the guards are in.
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

  // The first of each pair follows a guard's replacement of it.
  std::vector<std::pair<WeakTrackingVH, Instruction*>> copies_;
};

}  // namespace chip::passes
