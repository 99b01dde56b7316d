// Uses the full functions where a driver's native ones are far less exact than a GPU's.
//
//   call @__spirv_ocl_native_exp(%x)   =>   call @__spirv_ocl_exp(%x)
#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void refineNativeMath(Module& module) {
  for (CallInst* call : allOf<CallInst>(module)) {
    StringRef name = spirvNameOf(call);
    if (!name.consume_front(kNativeMathPrefix)) continue;
    IRBuilder<> builder(call);
    const SmallVector<Value*> operands(call->args());
    replaceAndErase(call, name == "divide" ? builder.CreateFDiv(operands[0], operands[1])
                                           : callSpirv(builder, ("ocl_" + name).str(),
                                                       call->getType(), operands));
  }
}

const RegisterPass kPass("chip-refine-native-math", refineNativeMath);

}  // namespace
}  // namespace chip::passes
