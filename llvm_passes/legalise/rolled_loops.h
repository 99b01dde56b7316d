// Drivers would unroll again a loop that LLVM has already unrolled as far as the source asks. So
// llvm.loop.unroll.disable must survive clean_for_spirv.cpp, in a form that the translator accepts.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// The exiting branches of the single-block loops that must not be unrolled.
SmallVector<BranchInst*> rolledLoopEnds(Function& kernel);
void markAsRolled(BranchInst* end);

}  // namespace chip::passes
