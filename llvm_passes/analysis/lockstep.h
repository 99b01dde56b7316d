// Code written for AMD's hardware lets the lanes of a warp exchange data with no barrier, as they
// run in lockstep. This finds such exchanges through shared memory and volatile global memory.
#pragma once

#include "common/ir.h"

namespace chip::passes {

class ThreadTable;

// The instructions before which warp barriers must stand, to cut every path between the two
// accesses of an exchange. With a table, that is for its block, and as if the function had no
// maskless warp barriers yet.
std::vector<Instruction*> unfencedExchangesOf(Function& function, ThreadTable* threads = nullptr);

bool isMasklessWarpBarrier(const Value* value);
void fenceWarpBefore(ArrayRef<Instruction*> places);

}  // namespace chip::passes
