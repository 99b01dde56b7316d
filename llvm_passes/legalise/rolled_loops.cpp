#include "legalise/rolled_loops.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/Local.h>

namespace chip::passes {
namespace {

constexpr StringLiteral kStayRolled = "llvm.loop.unroll.disable";

}  // namespace

SmallVector<BranchInst*> rolledLoopEnds(Function& kernel) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  SmallVector<BranchInst*> ends;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    // A second block is the latch that an earlier markAsRolled has split off.
    BasicBlock* latch = loop->getLoopLatch();
    const bool isOneBlock =
        latch == loop->getHeader() || (loop->getNumBlocks() == 2 && latch->size() == 1);
    if (isOneBlock && loop->getExitingBlock() == loop->getHeader() &&
        getBooleanLoopAttribute(loop, kStayRolled))
      ends.push_back(cast<BranchInst>(loop->getHeader()->getTerminator()));
  }
  return ends;
}

// The metadata goes on an unconditional latch: on a conditional one, the translator repeats it for
// each loop in the function. The translator then takes the header's second successor to be the
// exit.
void markAsRolled(BranchInst* end) {
  BasicBlock* header = end->getParent();
  const auto leadsBack = [&](BasicBlock* block) {
    return block == header ||
           (block->getSingleSuccessor() == header && block->getSinglePredecessor() == header);
  };
  if (!leadsBack(end->getSuccessor(0))) {
    IRBuilder<> builder(end);
    InvertBranch(end, builder);
  }
  BasicBlock* latch = end->getSuccessor(0);
  if (latch == header) {
    latch = SplitKnownCriticalEdge(end, 0);
    latch->setName("");
  }

  LLVMContext& context = end->getContext();
  MDNode* loop = MDNode::getDistinct(
      context, {nullptr, MDNode::get(context, MDString::get(context, kStayRolled))});
  loop->replaceOperandWith(0, loop);
  latch->getTerminator()->setMetadata(LLVMContext::MD_loop, loop);
}

}  // namespace chip::passes
