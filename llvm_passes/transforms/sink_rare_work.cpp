// LICM hoists work out of a loop however rarely the loop would do it, so a loop round a switch
// would first compute every case. This puts back what is likely to cost less there.
//
//   %s = call @llvm.sin(%x)               loop: switch %kind ...
//   loop: switch %kind ...         =>     case: %s = call @llvm.sin(%x)
//   case: use(%s)                               use(%s)
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

constexpr unsigned kAssumedTripCount = 4;

bool mayHaveHoistedMuch(const Loop* loop) {
  const auto isCostly = [](const Instruction& instruction) {
    const auto* call = dyn_cast<IntrinsicInst>(&instruction);
    return call && isCostlyMath(call->getIntrinsicID());
  };
  const BasicBlock* before = loop->getLoopPredecessor();
  return (before && any_of(*before, isCostly)) ||
         any_of(loop->blocks(),
                [](const BasicBlock* block) { return isa<SwitchInst>(block->getTerminator()); });
}

// LLVM's loop-sink does the work, but only where there is a profile. So this makes one up.
void sinkIn(Function& function) {
  Analyses analyses;
  if (none_of(analyses.get<LoopAnalysis>(function).getLoopsInPreorder(), mayHaveHoistedMuch))
    return;
  analyses.run(function, "loop-simplify");
  ScalarEvolution& evolution = analyses.get<ScalarEvolutionAnalysis>(function);
  SmallVector<Instruction*> latches;
  for (Loop* loop : analyses.get<LoopAnalysis>(function).getLoopsInPreorder()) {
    const unsigned known = evolution.getSmallConstantTripCount(loop);
    if (setLoopEstimatedTripCount(loop, known ? known : kAssumedTripCount, 1))
      latches.push_back(loop->getLoopLatch()->getTerminator());
  }
  function.setEntryCount(1);
  Analyses().run(function, "loop-sink");
  function.setMetadata(LLVMContext::MD_prof, nullptr);
  for (Instruction* latch : latches) latch->setMetadata(LLVMContext::MD_prof, nullptr);
}

void sinkRareWork(Module& module) {
  for (Function* function : definitionsOf(module)) sinkIn(*function);
}

const RegisterPass kPass("chip-sink-rare-work", sinkRareWork);

}  // namespace
}  // namespace chip::passes
