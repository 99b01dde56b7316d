// Code written for AMD's hardware lets the lanes of a warp exchange data with no barrier, as they
// run in lockstep. This finds such exchanges through shared memory and volatile global memory.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// The accesses that need a warp barrier before them, by whatever path a thread comes to them.
std::vector<Instruction*> unfencedExchangesOf(Function& function);

}  // namespace chip::passes
