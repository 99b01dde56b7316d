// Compare-and-swap loops for the atomic additions of halves and bfloat16 that the target lacks.
//
//   add_narrow(p, x)   =>   do old = *p; while (AtomicCompareExchange(p, old, old + x) != old);
#include "common/atomics.h"
#include "common/job.h"
#include "common/narrow_atomics.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isNative(NarrowFormat format, const code::Target& target) {
  const unsigned firstArchitecture = format == NarrowFormat::Half ? 70 : 90;
  return target.kind == code::TargetKind::Nvidia && target.nvidiaArchitecture >= firstArchitecture;
}

void expandNarrowAtomics(Module& module, const Job& job) {
  for (CallInst* call : allOf<CallInst>(module)) {
    if (!isNarrowAdd(call) || isNative(narrowFormatOf(*call), job.target)) continue;
    IRBuilder<> builder(call);
    const auto add = [&](Value* old) {
      return narrowSum(builder, narrowFormatOf(*call), old, call->getArgOperand(3));
    };
    replaceAndErase(call, emitAtomicUpdate(builder, call->getType(), call->getArgOperand(0),
                                           scopeOfCall(*call), add));
  }
  describeImports(module);
}

const RegisterPass kPass("chip-expand-narrow-atomics", expandNarrowAtomics);

}  // namespace
}  // namespace chip::passes
