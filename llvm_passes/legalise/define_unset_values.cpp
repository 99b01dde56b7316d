// Gives zero to the lanes that have not set a variable, in code that may shuffle or vote on it.
// Where lanes are the elements of a vector, one undefined lane would make a whole ballot undefined.
//
//   %x = phi i32 [ %loaded, %set ], [ undef, %entry ]
// becomes
//   %x = phi i32 [ %loaded, %set ], [ 0, %entry ]
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool mayReachWarpOperation(Function& function) {
  return !isKernel(function) || any_of(allOf<CallInst>(function), [](const CallInst* call) {
    const Function* callee = call->getCalledFunction();
    return isWarpOperation(call) || !callee || !callee->isDeclaration();
  });
}

void defineUnsetValues(Module& module) {
  for (Function* function : definitionsOf(module)) {
    if (!mayReachWarpOperation(*function)) continue;
    for (Instruction& instruction : instructions(*function)) {
      for (Use& operand : instruction.operands())
        if (isa<UndefValue>(operand)) operand.set(Constant::getNullValue(operand->getType()));
    }
  }
}

const RegisterPass kPass("chip-define-unset-values", defineUnsetValues);

}  // namespace
}  // namespace chip::passes
