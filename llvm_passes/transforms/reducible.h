#pragma once

#include "common/ir.h"

namespace chip::passes {

// Lowers switches to branches, and gives every cycle a single header, so that it is a natural loop.
void makeReducible(Function& function);

}  // namespace chip::passes
