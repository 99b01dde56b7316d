#pragma once

#include "common/ir.h"

namespace chip::passes {

bool isIrreducible(Function& function);

// Lowers switches to branches, and gives every cycle a single header, so that it is a natural loop.
void makeReducible(Function& function);

}  // namespace chip::passes
