// Loads and stores for a whole gang.
#pragma once

#include "targets/cpu/progressions.h"

namespace chip::passes {

Vectors widenAccess(const Lanes& lanes, Progressions& progressions, Instruction& access,
                    const Vectors& mask);

}  // namespace chip::passes
