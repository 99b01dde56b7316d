#include "analysis/block_order.h"

#include <llvm/Analysis/LoopInfo.h>

namespace chip::passes {

DenseMap<BasicBlock*, unsigned> numberBlocks(Function& function, bool mirrored) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  const auto forwardEdgesOf = [&](BasicBlock* block) {
    SmallVector<BasicBlock*> next;
    for (BasicBlock* target : successors(block)) {
      if (dominators.dominates(target, block))
        loops.getLoopFor(target)->getExitBlocks(next);
      else
        next.push_back(target);
    }
    if (mirrored) std::ranges::reverse(next);
    return next;
  };
  DenseMap<BasicBlock*, unsigned> numbers{{&function.front(), 0}};
  std::vector path{std::pair(&function.front(), forwardEdgesOf(&function.front()))};
  for (unsigned left = function.size(); !path.empty();) {
    auto& [block, next] = path.back();
    if (next.empty()) {
      numbers[block] = --left;
      path.pop_back();
    } else if (BasicBlock* target = next.pop_back_val(); numbers.try_emplace(target).second) {
      path.emplace_back(target, forwardEdgesOf(target));
    }
  }
  return numbers;
}

}  // namespace chip::passes
