// Calls and returns through a dispatcher lose the point after `if (c) call` where lanes reconverge.
// So where it matters, lanes also stop at the dispatcher before each operation that they do
// together, and resume in the order of SIMD execution.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// Whether the cycle of functions has a barrier, or a warp operation that may not name its lanes.
bool needsReconvergence(ArrayRef<Function*> cycle);

// Splits the function at its stops, and gives the blocks that follow them, earliest first.
SmallVector<BasicBlock*> splitForReconvergence(Function& function, ArrayRef<Function*> cycle);

// Whether no active lane has a deeper frame, or the same depth and an earlier stop. It adds blocks.
Value* emitGoesNext(IRBuilderBase& builder, Value* depth, Value* stop);

}  // namespace chip::passes
