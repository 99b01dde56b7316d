// Adds the warp barriers that lockstep code implies. Data that is private to a thread gets none.
//
//   cells[t] = x;             cells[t] = x;
//   y = cells[t ^ 1];   =>    sync_warp(0);
//                             y = cells[t ^ 1];
#include "analysis/lockstep.h"
#include "analysis/waits.h"
#include "common/amd_imports.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool hasMasklessWarpBarrier(Function& kernel) {
  return any_of(functionsReachedFrom(kernel), [](Function* function) {
    return any_of(make_pointer_range(instructions(function)), isMasklessWarpBarrier);
  });
}

void markLockstep(Module& module) {
  // From frontend/pin_volatile_accesses.h.
  for (CallInst* marker : callsTo(module, "llvm.sideeffect")) marker->eraseFromParent();
  std::vector<Function*> plain = kernelsOf(module);
  erase_if(plain, [](Function* kernel) {
    return warpSizeOf(*kernel) != kWarpSize || hasMasklessWarpBarrier(*kernel);
  });
  for (Function* function : definitionsOf(module))
    if (!isSelfContained(*function)) fenceWarpBefore(unfencedExchangesOf(*function));
  for (Function* kernel : plain)
    if (hasMasklessWarpBarrier(*kernel)) kernel->addFnAttr(kImpliedBarriersAttribute);
}

const RegisterPass kPass("chip-mark-lockstep", markLockstep);

}  // namespace
}  // namespace chip::passes
