// Runs a block in one work-item, so that the driver sees no barrier and no warp; see gang.h.
#include <llvm/Analysis/LoopInfo.h>

#include "code/target.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/divergence.h"
#include "common/kernels.h"
#include "passes.h"
#include "simd/gang.h"

namespace chip::passes {
namespace {

// A lane that spins for a lock keeps the lane that holds it from going on. An update loop offers a
// new value in each round; a lock offers the same.
bool spinsForLock(Function& kernel) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  return any_of(allOf<CallInst>(kernel), [&](CallInst* call) {
    const StringRef name = spirvNameOf(call);
    const Loop* loop = loops.getLoopFor(call->getParent());
    if (!loop || call->use_empty()) return false;
    if (name == "AtomicExchange") return loop->hasLoopInvariantOperands(call);
    return name == "AtomicCompareExchange" && isa<Constant>(call->getArgOperand(5)) &&
           isa<Constant>(call->getArgOperand(4));
  });
}

Gang gangFor(Function& kernel, const code::BlockClass& blocks) {
  Gang gang{.lanes = blocks.inWarps ? kWarpSize : spinsForLock(kernel) ? 1 : blocks.widthFactor};
  gang.fitsRows = blocks.widthFactor >= gang.lanes;
  if (any_of(kernel, [](BasicBlock& block) { return containsMatch(&block, isBarrier); }))
    gang.resident = blocks.maxThreads / gang.lanes;
  return gang;
}

// Intel's driver takes this as "already vectorised".
void hintAtVectors(Function& kernel) {
  IRBuilder<> builder(kernel.getContext());
  Constant* type = UndefValue::get(FixedVectorType::get(builder.getFloatTy(), Gang::kWidestVector));
  kernel.setMetadata("vec_type_hint", MDNode::get(kernel.getContext(),
                                                  {ConstantAsMetadata::get(type),
                                                   ConstantAsMetadata::get(builder.getInt32(0))}));
}

}  // namespace

void runBlockAsVectors(Module& module, const code::BlockClass& blocks) {
  for (Function* kernel : kernelsOf(module)) {
    const Gang gang = gangFor(*kernel, blocks);
    numberThreads(kernel, gang);
    exposeAddresses(*kernel);
    spreadPrivateMemory(*kernel, gang);
    if (gang.lanes > 1) {
      Analyses().run(*kernel, "early-cse,dce");
      structureBranches(*kernel);
      widenToGang(*kernel, gang);
    }
    Analyses().run(*kernel, "early-cse,adce");
    loopOverGangs(*kernel, gang);
    hintAtVectors(*kernel);
  }
}

}  // namespace chip::passes
