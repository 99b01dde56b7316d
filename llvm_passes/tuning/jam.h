// Unroll-and-jam over threads: makes one thread's code do the work of several neighbours, an
// instruction at a time, so that their accesses stand side by side.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// The last parameter of `function` is threadIdx.x, and afterwards that of the first of `count`
// threads. Where they would part ways before any has had an effect, it calls `oneThread`, its
// unchanged twin, for each. Returns false, with the function unusable, if its control flow is
// unsuitable. It may add functions, which are to be inlined.
bool jamNeighbours(Function& function, Function& oneThread, unsigned count);

}  // namespace chip::passes
