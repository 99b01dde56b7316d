#include "compile/half_waves.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include "analysis/demanded_lanes.h"
#include "analysis/divergence.h"
#include "common/amd_imports.h"

namespace chip::passes {
namespace {

Value* rowsAreWholeWaves(IRBuilderBase& builder) {
  return builder.CreateIsNull(
      builder.CreateAnd(emitIndex(builder, "WorkgroupSize", 0), kWaveSize - 1));
}

CallInst* publishOf(const CallInst* read) { return cast<CallInst>(read->getArgOperand(0)); }

// An inactive lane gives zero, as it does through shared memory.
void shuffleInstead(CallInst& read, bool mayBeDivergent) {
  IRBuilder<> builder(&read);
  CallInst* publish = publishOf(&read);
  Value* noMask = builder.getInt32(0);
  Value* source = builder.CreateAnd(read.getArgOperand(1), kWarpSize - 1);
  Value* word = callWarpOperation(builder, kShuffle, {noMask, publish->getArgOperand(1), source});
  if (mayBeDivergent) {
    Value* active = callWarpOperation(builder, kBallot, {noMask, builder.getInt32(1)});
    word = builder.CreateSelect(
        builder.CreateTrunc(builder.CreateLShr(active, source), builder.getInt1Ty()), word,
        builder.getInt32(0));
  }
  replaceAndErase(&read, word);
  publish->eraseFromParent();
}

// Reads that have only arithmetic between them.
struct Run {
  SmallVector<CallInst*> reads;
  bool mayBeDivergent = false;

  bool canTake(const CallInst* read) const {
    const Instruction* next = reads.back();
    do next = next->getNextNode();
    while (next && !next->mayHaveSideEffects() && !isa<AllocaInst>(next));
    return next == publishOf(read);
  }
};

// One branch for the whole run, as drivers do not merge branches round a barrier.
void addNarrowCopy(const Run& run) {
  BasicBlock* before = run.reads.front()->getParent();
  BasicBlock* wide = before->splitBasicBlock(publishOf(run.reads.front()));
  BasicBlock* after = wide->splitBasicBlock(run.reads.back()->getNextNode());
  ValueToValueMapTy copies;
  BasicBlock* narrow = CloneBasicBlock(wide, copies, "", wide->getParent());
  remapInstructionsInBlocks(narrow, copies);
  before->getTerminator()->eraseFromParent();
  IRBuilder<> builder(before);
  builder.CreateCondBr(rowsAreWholeWaves(builder), narrow, wide);
  builder.SetInsertPoint(&after->front());
  for (Instruction& value : *wide) {
    if (!value.isUsedOutsideOfBlock(wide)) continue;
    PHINode* either = builder.CreatePHI(value.getType(), 2);
    value.replaceUsesOutsideBlock(either, wide);
    either->addIncoming(&value, wide);
    either->addIncoming(copies[&value], narrow);
  }
  for (CallInst* read : run.reads)
    shuffleInstead(*cast<CallInst>(copies[read]), run.mayBeDivergent);
}

}  // namespace

std::vector<CallInst*> shuffleWithinHalves(Function& kernel) {
  const std::vector<CallInst*> reads = readsWithinHalves(kernel);
  if (reads.empty()) return {};
  Blocks divergent;
  for (const DivergentBranch& branch : divergentBranchesOver(kernel, isPublish))
    divergent.set_union(branch.influenced);
  std::vector<Run> runs;
  std::vector<CallInst*> publishes;
  for (CallInst* read : reads) {
    if (runs.empty() || !runs.back().canTake(read))
      runs.push_back({.mayBeDivergent = divergent.contains(read->getParent())});
    runs.back().reads.push_back(read);
    publishes.push_back(publishOf(read));
  }
  for_each(runs, addNarrowCopy);
  return publishes;
}

void skipForWholeWaves(CallInst& publish) {
  IRBuilder<> builder(&publish);
  BasicBlock* before = publish.getParent();
  Instruction* wide =
      SplitBlockAndInsertIfThen(builder.CreateNot(rowsAreWholeWaves(builder)), &publish, false);
  builder.SetInsertPoint(&publish);
  PHINode* ticket = builder.CreatePHI(publish.getType(), 2);
  publish.replaceAllUsesWith(ticket);
  publish.moveBefore(wide);
  ticket->addIncoming(builder.getInt32(0), before);
  ticket->addIncoming(&publish, wide->getParent());
}

}  // namespace chip::passes
