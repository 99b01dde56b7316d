// Inlines the functions in which a thread may wait for another, since only the kernel itself can
// stop to let other threads run.
#include <llvm/Analysis/CFG.h>

#include "common/built_ins.h"
#include "common/calls.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool seesOtherThreads(const Value* value) {
  return cast<Instruction>(value)->isVolatile() || isAtomicCall(value) ||
         spirvNameOf(value) == "MemoryBarrier";
}

void inlineWaits(Module& module) {
  Functions waiting;
  for (Function* function : functionsThatReach(module, seesOtherThreads)) {
    SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
    FindFunctionBackedges(*function, backEdges);
    const bool isSelfContained =
        isLibraryFunction(*function) && !function->getName().starts_with(kRecursionLoop);
    if (!backEdges.empty() && !isSelfContained) waiting.insert(function);
  }
  inlineEverywhere(module, withCallers(std::move(waiting)));
}

const RegisterPass kPass("chip-inline-waits", inlineWaits);

}  // namespace
}  // namespace chip::passes
