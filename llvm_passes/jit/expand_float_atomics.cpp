// Compare-and-swap loops for the floating-point atomic additions that the driver lacks.
#include "code/target.h"
#include "common/atomics.h"
#include "passes.h"

namespace chip::passes {

void expandFloatAtomics(Module& module, const code::Target& target) {
  for (CallInst* call : allOf<CallInst>(module)) {
    const bool isNative =
        call->getType()->isDoubleTy() ? target.doubleAtomicAdd : target.floatAtomicAdd;
    if (spirvNameOf(call) != "AtomicFAddEXT" || isNative) continue;
    IRBuilder<> builder(call);
    const auto add = [&](Value* old) { return builder.CreateFAdd(old, call->getArgOperand(3)); };
    replaceAndErase(call, emitAtomicUpdate(builder, call->getType(), call->getArgOperand(0),
                                           scopeOfCall(*call), add));
  }
}

}  // namespace chip::passes
