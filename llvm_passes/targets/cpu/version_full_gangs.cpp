// Most kernels start with a bounds check that all but one gang pass whole. A small one gets a copy
// for those, which needs no masks. Without AVX-512, masks on narrow elements cost a branch a lane.
//
//   if (i < n) body();   =>   if (all(i < n)) body(); else if (i < n) body();
#include <llvm/Transforms/Utils/Cloning.h>

#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/shapes.h"
#include "targets/cpu/structure_branches.h"

namespace chip::passes {
namespace {

constexpr unsigned kMostInstructions = 300;

bool gainsFromCopy(Function& kernel, const Gang& gang) {
  const auto* check = dyn_cast<BranchInst>(kernel.getEntryBlock().getTerminator());
  if (gang.lanes == 1 || gang.resident > 1 || kernel.getInstructionCount() > kMostInstructions ||
      !check || check->isUnconditional() || !isa<ReturnInst>(check->getSuccessor(1)->front()) ||
      any_of(allOf(kernel), definedCalleeOf))
    return false;
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  const Shapes shapes(kernel, loops, gang, {});
  const auto isDivergent = [&](const Instruction* branch) {
    return !shapes.of(cast<BranchInst>(branch)->getCondition()).isUniform();
  };
  // A loop that lanes leave at different times has masks anyway.
  return isDivergent(check) && none_of(loops, [&](const Loop* loop) {
           return isDivergent(loop->getLoopLatch()->getTerminator());
         });
}

void addCopy(Function& kernel, const Gang& gang) {
  BasicBlock& entry = kernel.getEntryBlock();
  auto* check = cast<BranchInst>(entry.getTerminator());
  BasicBlock* masked = entry.splitBasicBlock(check);
  ValueToValueMapTy copies;
  SmallVector<BasicBlock*> blocks;
  for (BasicBlock* block : to_vector(depth_first(masked)))
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, ".full", &kernel));
  remapInstructionsInBlocks(blocks, copies);
  ReplaceInstWithInst(blocks.front()->getTerminator(),
                      BranchInst::Create(blocks.front()->getTerminator()->getSuccessor(0)));

  IRBuilder<> builder(entry.getTerminator());
  Value* votes = callWarpOperation(
      builder, kBallot,
      {builder.getInt32(0), builder.CreateZExt(check->getCondition(), builder.getInt32Ty())});
  Value* isFull =
      builder.CreateICmpEQ(votes, builder.getInt32(maskTrailingOnes<uint32_t>(gang.lanes)));
  ReplaceInstWithInst(entry.getTerminator(), BranchInst::Create(blocks.front(), masked, isFull));
}

void versionFullGangs(Module& module) {
  for (Function* kernel : kernelsOf(module)) {
    const Gang gang = gangOf(*kernel);
    if (!gainsFromCopy(*kernel, gang)) continue;
    addCopy(*kernel, gang);
    structureBranches(*kernel);
  }
}

const RegisterPass kPass("chip-version-full-gangs", versionFullGangs);

}  // namespace
}  // namespace chip::passes
