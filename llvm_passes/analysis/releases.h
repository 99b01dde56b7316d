// Finds which threads may end a spin loop. One that only another block or the host can release
// needs nothing. If its own block may release it, other warps must get to run; if its own warp may,
// other lanes must.
#pragma once

#include "analysis/lane_values.h"
#include "analysis/waits.h"

namespace chip::passes {

bool mayWaitForOwnBlock(Function& kernel, bool isOneRow);

// Whether a thread may come to a matching instruction between the same two barriers as a wait.
bool sharesIntervalWithWait(Function& kernel, function_ref<bool(const Value*)> matches);

// Whether it may wait for a lane that SIMD execution would keep inactive until the wait had ended.
bool mayWaitForOwnWarp(Function& kernel, const WarpShape& shape);

// The warp operations that a lane may pass between its own wait and the write that releases the
// next lane's. They cannot expect the lanes that are still waiting.
DenseSet<const Instruction*> operationsBeforeReleases(Function& kernel);

}  // namespace chip::passes
