#pragma once

#include "common/ir.h"

namespace chip::passes {

// Numbers the blocks in a topological order in which a loop's exits follow its latch. The mirrored
// order takes the sides of each branch the other way round, so a block that is earlier than another
// in only one of the two does not lead to it.
// The function must be reducible.
DenseMap<BasicBlock*, unsigned> numberBlocks(Function& function, bool mirrored);

}  // namespace chip::passes
