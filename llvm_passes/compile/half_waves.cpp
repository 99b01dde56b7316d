#include "compile/half_waves.h"

#include "analysis/demanded_lanes.h"
#include "analysis/divergence.h"
#include "common/amd_imports.h"

namespace chip::passes {
namespace {

Value* rowsAreWholeWaves(IRBuilderBase& builder) {
  return builder.CreateIsNull(
      builder.CreateAnd(emitIndex(builder, "WorkgroupSize", 0), kWaveSize - 1));
}

// An inactive lane gives zero, as it does through shared memory.
void shuffleInstead(CallInst& read, bool mayBeDivergent) {
  IRBuilder<> builder(&read);
  Instruction *narrow = nullptr, *wide = nullptr;
  SplitBlockAndInsertIfThenElse(rowsAreWholeWaves(builder), &read, &narrow, &wide);
  builder.SetInsertPoint(narrow);
  Value* noMask = builder.getInt32(0);
  Value* source = builder.CreateAnd(read.getArgOperand(1), kWarpSize - 1);
  Value* word = callWarpOperation(
      builder, kShuffle, {noMask, cast<CallInst>(read.getArgOperand(0))->getArgOperand(1), source});
  if (mayBeDivergent) {
    Value* active = callWarpOperation(builder, kBallot, {noMask, builder.getInt32(1)});
    word = builder.CreateSelect(
        builder.CreateTrunc(builder.CreateLShr(active, source), builder.getInt1Ty()), word,
        builder.getInt32(0));
  }
  builder.SetInsertPoint(&read);
  PHINode* either = builder.CreatePHI(read.getType(), 2);
  read.replaceAllUsesWith(either);
  read.moveBefore(wide);
  either->addIncoming(word, narrow->getParent());
  either->addIncoming(&read, wide->getParent());
}

}  // namespace

std::vector<CallInst*> shuffleWithinHalves(Function& kernel) {
  const std::vector<CallInst*> reads = readsWithinHalves(kernel);
  DenseSet<Instruction*> divergent;
  for (const DivergentBranch& branch : divergentBranchesOver(kernel, isPublish)) {
    for (CallInst* read : reads)
      if (branch.influenced.contains(read->getParent())) divergent.insert(read);
  }
  std::vector<CallInst*> publishes;
  for (CallInst* read : reads) {
    publishes.push_back(cast<CallInst>(read->getArgOperand(0)));
    shuffleInstead(*read, divergent.contains(read));
  }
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
