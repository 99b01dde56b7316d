#pragma once

#include "common/ir.h"

namespace chip::passes {

// chip-structure-branches on one function, for a pass that has changed its control flow since.
void structureBranches(Function& function);

}  // namespace chip::passes
