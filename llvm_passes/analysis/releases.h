// Who may end a wait. A loop that only another block or the host can release needs nothing. One
// that its own block may release must let other warps run, and its own warp, other lanes.
#pragma once

#include "analysis/lane_values.h"
#include "analysis/waits.h"

namespace chip::passes {

bool mayWaitForOwnBlock(Function& kernel, bool isOneRow);

// That is, for a lane which SIMD execution would hold back until the wait had ended.
bool mayWaitForOwnWarp(Function& kernel, const WarpShape& shape);

// The warp operations that a lane may pass between its own wait and the write that releases the
// next lane's. They cannot expect the lanes that are still waiting.
DenseSet<const Instruction*> operationsBeforeReleases(Function& kernel);

}  // namespace chip::passes
