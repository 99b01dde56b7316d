// Inlines the functions in which a thread may wait for another, since only the kernel itself can
// stop to let other threads run. Those that poll or release for them follow, for the analyses.
//
//   lock(p);   =>   while (atomicExch(p, 1) != 0) {}
#include "analysis/waits.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool seesOtherThreads(const Value* value) {
  const auto& instruction = *cast<Instruction>(value);
  return (instruction.isVolatile() || isAtomicCall(value)) &&
         !isSelfContained(*instruction.getFunction());
}

void inlineWaits(Module& module) {
  Functions waiting;
  for (Function* function : definitionsOf(module))
    if (hasWaits(*function)) waiting.insert(function);
  if (waiting.empty()) return;
  waiting.set_union(functionsThatReach(module, seesOtherThreads));
  inlineEverywhere(module, withCallers(std::move(waiting)));
}

const RegisterPass kPass("chip-inline-waits", inlineWaits);

}  // namespace
}  // namespace chip::passes
