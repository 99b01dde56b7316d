#pragma once

#include <llvm/Transforms/Utils/Local.h>

#include "common/ir.h"

namespace chip::passes {

// The allocas that hold one block's values.
struct Slots {
  SmallVector<AllocaInst*> phis;
  SmallVector<AllocaInst*> results;
};

// Moves every value that crosses blocks into memory, so that edges can be moved freely.
inline DenseMap<BasicBlock*, Slots> moveValuesToSlots(Function& function) {
  DenseMap<BasicBlock*, Slots> slots;
  for (PHINode* phi : allOf<PHINode>(function)) {
    BasicBlock* block = phi->getParent();
    if (AllocaInst* slot = DemotePHIToStack(phi)) slots[block].phis.push_back(slot);
  }
  for (Instruction* instruction : allOf(function)) {
    BasicBlock* block = instruction->getParent();
    if (!block->isEntryBlock() && instruction->isUsedOutsideOfBlock(block))
      slots[block].results.push_back(DemoteRegToStack(*instruction));
  }
  return slots;
}

}  // namespace chip::passes
