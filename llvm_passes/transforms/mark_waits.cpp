// Puts a yield on the back edges of each loop that may wait, for the target to act on or drop. The
// loads that it polls become volatile, so that no driver hoists one past a fence that it ignores.
//
//   while (*flag == 0) fence();   =>   while (volatile *flag == 0) { fence(); yield(); }
#include "analysis/releases.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void markWaitsIn(Function& kernel) {
  for (const Wait& wait : waitsOf(kernel)) {
    for (Instruction* poll : wait.polls)
      if (auto* load = dyn_cast<LoadInst>(poll)) load->setVolatile(true);
    SmallSetVector<BasicBlock*, 2> latches;
    for (BasicBlock* from : predecessors(wait.header))
      if (wait.blocks.contains(from)) latches.insert(from);
    IRBuilder<> builder(
        SplitBlockPredecessors(wait.header, latches.getArrayRef(), "yield")->getTerminator());
    emitYield(builder);
  }
}

void markWaits(Module& module) {
  for (Function* kernel : kernelsOf(module)) markWaitsIn(*kernel);
}

// Where blocks run side by side, one that waits only for other blocks or the host can just spin.
void dropOutwardYields(Module& module, const Job& job) {
  for (Function* kernel : kernelsOf(module))
    if (!mayWaitForOwnBlock(*kernel, job.target.blocks.isOneRow)) eraseYields(*kernel);
}

const RegisterPass kDrop("chip-drop-outward-yields", dropOutwardYields);
const RegisterPass kPass("chip-mark-waits", markWaits);

}  // namespace
}  // namespace chip::passes
