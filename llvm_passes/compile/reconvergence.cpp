#include "compile/reconvergence.h"

#include <llvm/Analysis/LoopInfo.h>

#include "analysis/block_order.h"
#include "analysis/divergence.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/repeat_until.h"
#include "transforms/reducible.h"

namespace chip::passes {
namespace {

bool countsOnConvergence(const Instruction& instruction) {
  if (!isWarpOperation(&instruction)) return isBarrier(&instruction);
  const auto* mask = dyn_cast<ConstantInt>(instruction.getOperand(0));
  return !mask || mask->isZero();
}

}  // namespace

bool needsReconvergence(ArrayRef<Function*> cycle) {
  return any_of(functionsReachedFrom(*cycle.front()), [](Function* function) {
    return any_of(instructions(function), countsOnConvergence);
  });
}

SmallVector<BasicBlock*> splitForReconvergence(Function& function, ArrayRef<Function*> cycle) {
  EliminateUnreachableBlocks(function);
  makeReducible(function);
  Analyses().run(function, "loop-simplify");
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  SetVector<Instruction*> stops;
  SetVector<Loop*> loopsWithStops;
  for (CallInst* call : allOf<CallInst>(function)) {
    const bool recurses = is_contained(cycle, call->getCalledFunction());
    if (!recurses && !reaches(*call, countsOnConvergence)) continue;
    stops.insert(call);
    // A target may resume a thread after its barrier. Were that a second entry to the code between
    // two stops, making the loop reducible would put lanes out of step.
    if (!recurses && reaches(*call, [](const Instruction& other) { return isBarrier(&other); }))
      stops.insert(call->getNextNode());
    for (Loop* loop = loops.getLoopFor(call->getParent()); loop; loop = loop->getParentLoop())
      loopsWithStops.insert(loop);
  }
  // A stop on the back edge keeps lanes in the same iteration.
  for (Loop* loop : loopsWithStops) {
    stops.insert(
        SplitBlockPredecessors(loop->getHeader(), loop->getLoopLatch(), "", &dominators, &loops)
            ->getTerminator());
  }
  SmallVector<BasicBlock*> resumes;
  for (Instruction* stop : stops) resumes.push_back(stop->getParent()->splitBasicBlock(stop));
  const auto order = numberBlocks(function, /*mirrored=*/false);
  sort(resumes, [&](BasicBlock* a, BasicBlock* b) { return order.at(a) < order.at(b); });
  return resumes;
}

// The leader is any lane, and then any that comes before it, until none does.
Value* emitGoesNext(IRBuilderBase& builder, Value* depth, Value* stop) {
  Value* noMask = builder.getInt32(0);
  const auto ballot = [&](Value* flag) {
    return callWarpOperation(builder, kBallot,
                             {noMask, builder.CreateZExt(flag, builder.getInt32Ty())});
  };
  Value* active = ballot(builder.getTrue());
  RepeatUntil loop(builder);
  Value* leader =
      builder.CreateBinaryIntrinsic(Intrinsic::cttz, loop.carry(active), builder.getFalse());
  Value* itsDepth = callWarpOperation(builder, kShuffle, {noMask, depth, leader});
  Value* itsStop = callWarpOperation(builder, kShuffle, {noMask, stop, leader});
  Value* isLevel = builder.CreateICmpEQ(depth, itsDepth);
  Value* earlier = ballot(builder.CreateSelect(isLevel, builder.CreateICmpULT(stop, itsStop),
                                               builder.CreateICmpUGT(depth, itsDepth)));
  Value* goesNext = builder.CreateAnd(isLevel, builder.CreateICmpEQ(stop, itsStop));
  loop.end(builder.CreateIsNull(earlier), earlier);
  return goesNext;
}

}  // namespace chip::passes
