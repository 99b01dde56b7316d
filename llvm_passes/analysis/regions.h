// Single-entry, single-exit regions in which divergent threads may miss a convergent operation.
#pragma once

#include "analysis/divergence.h"

namespace chip::passes {

// All threads enter at `entry` together, and meet again at `exit`, which is outside it.
struct Region {
  BasicBlock* entry = nullptr;
  BasicBlock* exit = nullptr;
  Blocks blocks;
};

// Disjoint regions, in program order, around the branches.
// The function must have simplified loops, and end in a block that holds only its return.
std::vector<Region> divergentRegions(Function& function, std::vector<DivergentBranch> branches);

}  // namespace chip::passes
