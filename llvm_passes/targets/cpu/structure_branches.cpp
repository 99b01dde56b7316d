// Leaves two kinds of conditional branch, as masks need: one that skips to a join of its own, and
// the latch of a loop, which is its only way out. LLVM does the same for AMD's GPUs.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>

#include "common/analyses.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"
#include "transforms/reducible.h"

namespace chip::passes {
namespace {

// Every block must lead to the return, if only by a branch that is never taken.
void endEveryPath(Function& kernel) {
  LLVMContext& context = kernel.getContext();
  for (UnreachableInst* end : allOf<UnreachableInst>(kernel))
    ReplaceInstWithInst(end, returnFrom(kernel));
  for (BasicBlock* root : to_vector(PostDominatorTree(kernel).roots())) {
    if (isa<ReturnInst>(root->getTerminator())) continue;
    Instruction* end = SplitBlockAndInsertIfThen(ConstantInt::getFalse(context),
                                                 root->getTerminator(), /*Unreachable=*/true);
    ReplaceInstWithInst(end, returnFrom(kernel));
  }
}

void giveOwnJoins(Function& kernel) {
  DominatorTree dominators(kernel);
  LoopInfo loops(dominators);
  for (BasicBlock* block : to_vector(post_order(&kernel))) {
    auto* branch = dyn_cast<BranchInst>(block->getTerminator());
    const Loop* loop = loops.getLoopFor(block);
    if (!branch || branch->isUnconditional() || (loop && loop->isLoopLatch(block))) continue;
    BasicBlock* join = branch->getSuccessor(1);
    SmallSetVector<BasicBlock*, 4> own;
    for (BasicBlock* from : predecessors(join))
      if (dominators.dominates(block, from)) own.insert(from);
    if (!join->hasNPredecessors(own.size()))
      join = SplitBlockPredecessors(join, own.getArrayRef(), "", &dominators, &loops);
    // Lanes that have no use for a value may as well keep the one that they skipped with.
    for (PHINode& phi : join->phis()) {
      for (Use& incoming : phi.incoming_values())
        if (isa<UndefValue>(incoming)) incoming.set(phi.getIncomingValueForBlock(block));
    }
  }
}

// A mistake here would be a wrong answer, so the form is checked.
void requireStructure(Function& kernel) {
  const DominatorTree dominators(kernel);
  const PostDominatorTree postDominators(kernel);
  const LoopInfo loops(dominators);
  for (BranchInst* branch : allOf<BranchInst>(kernel)) {
    if (branch->isUnconditional()) continue;
    BasicBlock* block = branch->getParent();
    BasicBlock* join = branch->getSuccessor(1);
    const Loop* loop = loops.getLoopFor(block);
    const bool isStructured = loop && loop->isLoopLatch(block)
                                  ? loop->getExitingBlock() == block && join == loop->getHeader()
                                  : postDominators.dominates(join, block) &&
                                        dominators.dominates(block, join) &&
                                        branch->getSuccessor(0)->getSinglePredecessor() == block &&
                                        loops.getLoopFor(join) == loop;
    if (!isStructured) refuse(*branch, "its branches cannot be given a structure for vectors");
  }
}

void structure(Function& kernel) {
  makeReducible(kernel);
  EliminateUnreachableBlocks(kernel);
  endEveryPath(kernel);
  Analyses().run(
      kernel,
      "mergereturn,fix-irreducible,loop-simplify,unify-loop-exits,structurizecfg,loop-simplify");
  giveOwnJoins(kernel);
  Analyses().run(kernel, "lcssa");
  requireStructure(kernel);
}

void structureBranches(Module& module) {
  for (Function* function : gangFunctionsOf(module))
    if (gangOf(*function).lanes > 1) structure(*function);
}

const RegisterPass kPass("chip-structure-branches", structureBranches);

}  // namespace
}  // namespace chip::passes
