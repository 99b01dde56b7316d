// Leaves `byval` to kernels, whose arguments come from the host. Any other function makes its own
// copy, which the optimiser removes if it can.
//
//   define void @f(ptr byval(%T) %p)   =>   define void @f(ptr %p) { %copy = alloca %T; memcpy ...
#include <llvm/IR/AttributeMask.h>

#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void copyByValueParameters(Module& module) {
  AttributeMask inMemory;
  inMemory.addAttribute(Attribute::ByVal).addAttribute(Attribute::StructRet);
  for (Function* function : definitionsOf(module)) {
    if (isKernel(*function)) continue;
    for (Argument& parameter : function->args()) {
      if (Type* type = parameter.getParamByValType()) {
        AllocaInst* copy = entryAlloca(*function, type);
        copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
        IRBuilder<> builder = builderAtStart(*function);
        parameter.replaceAllUsesWith(builder.CreatePointerCast(copy, parameter.getType()));
        builder.CreateMemCpy(copy, copy->getAlign(), &parameter, parameter.getParamAlign(),
                             module.getDataLayout().getTypeAllocSize(type));
        // What was inferred of the parameter was about the copy.
        function->removeFnAttr(Attribute::Memory);
        parameter.removeAttr(Attribute::ReadNone);
        parameter.removeAttr(Attribute::WriteOnly);
      }
      parameter.removeAttrs(inMemory);
    }
  }
  for (CallInst* call : allOf<CallInst>(module)) {
    if (call->hasByValArgument()) call->removeFnAttr(Attribute::Memory);
    for (const unsigned i : seq(call->arg_size())) {
      // A tail call may not read the caller's variables.
      if (call->isByValArgument(i)) call->setTailCall(false);
      call->removeParamAttrs(i, inMemory);
    }
  }
}

const RegisterPass kPass("chip-copy-by-value-parameters", copyByValueParameters);

}  // namespace
}  // namespace chip::passes
