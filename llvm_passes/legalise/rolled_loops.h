// Drivers would unroll again a loop that LLVM has unrolled as far as the source asks. The mark that
// forbids it has to be carried round the cleaning, and put where the translator can take it.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// The ends of the loops that are one block, and must stay as they are.
SmallVector<BranchInst*> rolledLoopEnds(Function& kernel);
void markAsRolled(BranchInst* end);

}  // namespace chip::passes
