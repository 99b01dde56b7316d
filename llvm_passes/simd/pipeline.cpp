// Runs a block in one work-item, so that the driver sees no barrier and no warp; see gang.h.
#include "code/target.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/divergence.h"
#include "common/kernels.h"
#include "passes.h"
#include "simd/gang.h"

namespace chip::passes {
namespace {

Gang gangFor(Function& kernel, const code::BlockClass& blocks, const Waits& waits) {
  Gang gang{.lanes = blocks.inWarps ? kWarpSize : blocks.widthFactor};
  // A lane that spins for a lock would keep the lane that holds it from going on.
  if (!blocks.inWarps && waits.forLock) gang.lanes = 1;
  gang.fitsRows = blocks.widthFactor >= gang.lanes;
  if (waits.forOthers ||
      any_of(kernel, [](BasicBlock& block) { return containsMatch(&block, isBarrier); }))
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
    const Gang gang = gangFor(*kernel, blocks, markWaits(*kernel));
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
    if (blocks.scratchBytes != 0) moveToScratch(kernel, blocks.scratchBytes);
    hintAtVectors(*kernel);
  }
}

}  // namespace chip::passes
