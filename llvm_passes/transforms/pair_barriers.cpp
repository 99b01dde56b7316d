// A GPU counts arrivals at any barrier, so two warps in different branches can meet at different
// ones. Walking one branch after the other would lose that. Such a kernel becomes one loop round a
// single barrier, in which each thread carries on from where it last stopped.
#include "analysis/divergence.h"
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "transforms/resume.h"

namespace chip::passes {
namespace {

bool hasBarriersOnBothSides(const DivergentBranch& branch) {
  const auto side = [&](unsigned i) {
    return reachable(branch.block->getTerminator()->getSuccessor(i), {branch.join, branch.block});
  };
  const auto hasOwnBarrier = [](const Blocks& own, const Blocks& other) {
    return any_of(own,
                  [&](BasicBlock* b) { return !other.contains(b) && containsMatch(b, isBarrier); });
  };
  return hasOwnBarrier(side(0), side(1)) && hasOwnBarrier(side(1), side(0));
}

void loopRoundOneBarrier(Function& kernel) {
  LLVMContext& context = kernel.getContext();
  BasicBlock& entry = kernel.getEntryBlock();
  BasicBlock* start = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  SmallVector<BasicBlock*> stops;
  for (Instruction* barrier : allOf(kernel)) {
    if (!isBarrier(barrier)) continue;
    stops.push_back(barrier->getParent());
    barrier->getParent()->splitBasicBlock(barrier);
    barrier->eraseFromParent();
  }

  IRBuilder<> builder(BasicBlock::Create(context, "resume", &kernel));
  PHINode* place = builder.CreatePHI(builder.getInt32Ty(), 2);
  SwitchInst* resume = builder.CreateSwitch(place, start);
  builder.SetInsertPoint(BasicBlock::Create(context, "wait", &kernel));
  PHINode* stoppedAt = builder.CreatePHI(builder.getInt32Ty(), stops.size());
  emitBarrier(builder);
  builder.CreateBr(resume->getParent());

  entry.getTerminator()->setSuccessor(0, resume->getParent());
  place->addIncoming(builder.getInt32(0), &entry);
  place->addIncoming(stoppedAt, stoppedAt->getParent());
  for (BasicBlock* stop : stops) {
    ConstantInt* number = builder.getInt32(resume->getNumCases() + 1);
    resume->addCase(number, stop->getSingleSuccessor());
    stop->getTerminator()->setSuccessor(0, stoppedAt->getParent());
    stoppedAt->addIncoming(number, stop);
  }
  keepAcrossCuts(kernel);
}

void pairBarriers(Module& module) {
  for (Function* kernel : kernelsOf(module)) {
    if (any_of(divergentBranchesOver(*kernel, isBarrier), hasBarriersOnBothSides))
      loopRoundOneBarrier(*kernel);
  }
}

const RegisterPass kPass("chip-pair-barriers", pairBarriers);

}  // namespace
}  // namespace chip::passes
