#pragma once

#include "analysis/divergence.h"
#include "common/built_ins.h"

namespace chip::passes {

// Whether warps may meet at different barriers, on the two sides of a divergent branch.
inline bool hasPairedBarriers(Function& kernel,
                              function_ref<bool(const Value*)> meets = isBarrier) {
  return any_of(divergentBranchesOver(kernel, meets), [&](const DivergentBranch& branch) {
    const auto side = [&](unsigned i) {
      return reachable(branch.block->getTerminator()->getSuccessor(i), {branch.join, branch.block});
    };
    const auto hasOwnBarrier = [&](const Blocks& own, const Blocks& other) {
      return any_of(own,
                    [&](BasicBlock* b) { return !other.contains(b) && containsMatch(b, meets); });
    };
    return hasOwnBarrier(side(0), side(1)) && hasOwnBarrier(side(1), side(0));
  });
}

}  // namespace chip::passes
