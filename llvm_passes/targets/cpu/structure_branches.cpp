// Structures the CFG for masking, with the passes that LLVM uses for AMD's GPUs. Two kinds of
// conditional branch remain: one that skips forward to a join block of its own, and a loop's latch,
// which is the loop's only exit.
//
//   if (c) a(); else b();   =>   if (c) a(); if (!c) b();
#include "targets/cpu/structure_branches.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>

#include "common/analyses.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"
#include "transforms/reducible.h"

namespace chip::passes {
namespace {

// Makes the return post-dominate every block. An infinite loop gets an exit that is never taken.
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
    // An undefined incoming value takes the skipping lanes' value, so the phi needs no blend.
    for (PHINode& phi : join->phis()) {
      for (Use& incoming : phi.incoming_values())
        if (isa<UndefValue>(incoming)) incoming.set(phi.getIncomingValueForBlock(block));
    }
  }
}

// The structuriser carries each live value through a phi at every join, though most stay the same.
// Each would become a blend of vectors, and there can be many more of them than other instructions.
void removeRedundantPhis(Function& kernel) {
  const DominatorTree dominators(kernel);
  const SimplifyQuery query(kernel.getDataLayout(), nullptr, &dominators);
  const ReversePostOrderTraversal<Function*> order(&kernel);
  for (bool changed = true; std::exchange(changed, false);) {
    for (BasicBlock* block : order) {
      for (PHINode& phi : make_early_inc_range(block->phis())) {
        if (Value* same = simplifyInstruction(&phi, query)) {
          replaceAndErase(&phi, same);
          changed = true;
        }
      }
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

void structureGangFunctions(Module& module) {
  for (Function* function : gangFunctionsOf(module))
    if (gangOf(*function).lanes > 1) structureBranches(*function);
}

const RegisterPass kPass("chip-structure-branches", structureGangFunctions);

}  // namespace

void structureBranches(Function& kernel) {
  makeReducible(kernel);
  EliminateUnreachableBlocks(kernel);
  endEveryPath(kernel);
  Analyses().run(kernel, "mergereturn,loop-simplify,unify-loop-exits,structurizecfg,loop-simplify");
  giveOwnJoins(kernel);
  removeRedundantPhis(kernel);
  Analyses().run(kernel, "lcssa");
  requireStructure(kernel);
}

}  // namespace chip::passes
