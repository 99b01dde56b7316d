// Inlines the functions with warp operations, if the target will have to reshape the kernel's
// control flow round those.
//
//   if (odd) call @reduce(...)   =>   if (odd) { shuffle(...); shuffle(...); }
#include "analysis/meetings.h"
#include "analysis/waits.h"
#include "code/signature.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/job.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool mustInline(Module& module, const Functions& withOperations, const Job& job) {
  const code::TargetKind target = job.target.kind;
  // Each operation is then emulated with a block barrier.
  if (target == code::TargetKind::Generic ||
      (target == code::TargetKind::IntelGpu && !code::usesSubGroups(job.kernel, job.target)))
    return true;
  if (any_of(definitionsOf(module), [](Function* function) { return hasWaits(*function); }))
    return true;
  // SIMD execution gives operations without a mask their lanes by itself.
  if (target != code::TargetKind::Nvidia && none_of(allOf(module), isMasked)) return false;
  const auto reachesOperation = [&](const Value* value) {
    return isWarpOperation(value) || withOperations.contains(definedCalleeOf(value));
  };
  return any_of(withOperations, [&](Function* function) {
    return !divergentBranchesOver(*function, reachesOperation).empty();
  });
}

void inlineWarpOperations(Module& module, const Job& job) {
  const Functions withOperations = functionsThatReach(module, [](const Value* value) {
    return isWarpOperation(value) || calleeNameOf(value) == kLaneId;
  });
  if (withOperations.size() > 1 && mustInline(module, withOperations, job))
    inlineEverywhere(module, withOperations);
}

const RegisterPass kPass("chip-inline-warp-operations", inlineWarpOperations);

}  // namespace
}  // namespace chip::passes
