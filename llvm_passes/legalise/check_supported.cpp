// Reports an error, with its source location, for what would otherwise crash the translator or a
// driver. It changes nothing.
//
//   call void @elsewhere()   =>   app.hip:7: error: in k(): elsewhere() has no definition ...
#include <llvm/IR/InlineAsm.h>

#include "common/amd_imports.h"
#include "common/built_ins.h"
#include "common/optional_instructions.h"
#include "common/pass.h"
#include "support/text.h"

namespace chip::passes {
namespace {

constexpr const char* kDefineIt =
    " has no definition in device code. Define it in this file, or compile and link with -fgpu-rdc";

void checkCall(const CallBase& call) {
  if (const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand()))
    refuse(call,
           "inline assembly with " + assembly->getAsmString() + " is not supported in this form");
  const Function* callee = call.getCalledFunction();
  if (!callee) refuse(call, "a function is called with a type other than its own");
  if (!spirvNameOf(&call).empty() || isWarpOperation(&call) || isAtomicCall(&call) ||
      isOptionalInstruction(&call) || is_contained(kMatrixUnitImports, callee->getName()) ||
      is_contained({kLaneId, kClock, kDotBytes, kPermuteBytes, kRoundToBfloat16, kHasTileProducts,
                    kStack, kStackBytes},
                   callee->getName()))
    return;
  const std::string name = demangled(callee->getName().str());
  if (callee->isVarArg()) refuse(call, name + " takes variable arguments, as only printf may");
  if (callee->getIntrinsicID() == Intrinsic::stacksave)
    refuse(call, "a local array needs a constant size");
  if (callee->isIntrinsic()) refuse(call, "the built-in " + name + " is not supported");
  if (callee->isDeclaration()) refuse(call, name + kDefineIt);
}

void checkType(const Instruction& instruction, const Type* type) {
  if (isPlainNumber(type) || type->isIntegerTy(1) || type->isHalfTy() || type->isPointerTy() ||
      type->isVoidTy() || type->isLabelTy())
    return;
  std::string name;
  raw_string_ostream(name) << *type;
  refuse(instruction, "values of type " + name + " are not supported here");
}

void check(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallBase>(&instruction)) checkCall(*call);
  if (const auto* local = dyn_cast<AllocaInst>(&instruction); local && !local->isStaticAlloca())
    refuse(instruction, "a local array needs a constant size");
  checkType(instruction, instruction.getType());
  for (const Value* operand : instruction.operands()) {
    checkType(instruction, operand->getType());
    if (const auto* variable = dyn_cast<GlobalVariable>(operand);
        variable && variable->isDeclaration())
      refuse(instruction, demangled(variable->getName().str()) + kDefineIt);
  }
}

void checkSupported(Module& module) {
  for (const Instruction* instruction : allOf(module)) check(*instruction);
}

const RegisterPass kPass("chip-check-supported", checkSupported);

}  // namespace
}  // namespace chip::passes
