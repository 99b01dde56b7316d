// Compare-and-swap loops for the floating-point atomic additions that the driver lacks.
//
//   AtomicFAddEXT(p, x)   =>   do old = *p; while (AtomicCompareExchange(p, old, old + x) != old);
#include "common/atomics.h"
#include "common/job.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void expandFloatAtomics(Module& module, const Job& job) {
  for (CallInst* call : allOf<CallInst>(module)) {
    const bool isNative =
        call->getType()->isDoubleTy() ? job.target.doubleAtomicAdd : job.target.floatAtomicAdd;
    if (spirvNameOf(call) != "AtomicFAddEXT" || isNative) continue;
    replaceByUpdate(*call, [&](IRBuilderBase& builder, Value* old) {
      return builder.CreateFAdd(old, call->getArgOperand(3));
    });
  }
}

const RegisterPass kPass("chip-expand-float-atomics", expandFloatAtomics);

}  // namespace
}  // namespace chip::passes
