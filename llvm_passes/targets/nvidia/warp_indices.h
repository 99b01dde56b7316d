// Uniformity analysis takes all that depends on threadIdx for divergent. But where a block's rows
// are whole warps, a warp's number is the same in all its lanes, and so is a loop over it.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// While `action` runs, such values come from the indices of the warp's first lane, which count as
// uniform.
void withUniformWarpIndices(Function& kernel, function_ref<void()> action);

}  // namespace chip::passes
