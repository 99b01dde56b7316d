// Adds the warp barriers that lockstep code implies. Data that is private to a thread gets none.
//
//   cells[t] = x;             cells[t] = x;
//   y = cells[t ^ 1];   =>    sync_warp(0);
//                             y = cells[t ^ 1];
#include "analysis/lockstep.h"
#include "analysis/waits.h"
#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void markLockstep(Module& module) {
  // From frontend/pin_volatile_accesses.h.
  for (CallInst* marker : callsTo(module, "llvm.sideeffect")) marker->eraseFromParent();
  for (Function* function : definitionsOf(module)) {
    if (isSelfContained(*function)) continue;
    for (Instruction* access : unfencedExchangesOf(*function)) {
      IRBuilder<> builder(access);
      callWarpOperation(builder, kSyncWarp, builder.getInt32(0));
    }
  }
}

const RegisterPass kPass("chip-mark-lockstep", markLockstep);

}  // namespace
}  // namespace chip::passes
