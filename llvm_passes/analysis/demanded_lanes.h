// Which lanes of a wave of 64 need each value. Only lane 0 needs the total of a reduction, so all
// its steps but one read within a half of the wave.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// The reads of a published word in which every lane that needs the result reads from its own half.
// This holds only for blocks whose width is a multiple of 64.
std::vector<CallInst*> readsWithinHalves(Function& kernel);

}  // namespace chip::passes
