// Writes each address as a base plus bytes, in plain arithmetic whose lanes can be followed.
#include <llvm/Analysis/SimplifyQuery.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

// Intel's driver overlooks a variable's address in a constant vector, and drops the stores to it.
// So each gets an offset that no compiler knows to be zero: launches have no global offset.
void hideSharedAddresses(Function& kernel) {
  IRBuilder<> builder = builderAtStart(kernel);
  for (GlobalVariable& variable : kernel.getParent()->globals()) {
    if (variable.getAddressSpace() != kShared) continue;
    Value* address = builder.CreatePtrAdd(
        &variable,
        callSpirv(builder, "BuiltInGlobalOffset", builder.getInt64Ty(), builder.getInt32(0)));
    variable.replaceUsesWithIf(address, [&](Use& use) {
      auto* user = dyn_cast<Instruction>(use.getUser());
      return user && user != address && user->getFunction() == &kernel;
    });
  }
}

void exposeAddressesIn(Function& function) {
  const DataLayout& layout = function.getDataLayout();
  expandConstantExpressions(function);
  if (isKernel(function)) hideSharedAddresses(function);
  for (Instruction* instruction : allOf(function)) {
    IRBuilder<> builder(instruction);
    if (auto* element = dyn_cast<GetElementPtrInst>(instruction)) {
      replaceAndErase(element, builder.Insert(GetElementPtrInst::Create(
                                   builder.getInt8Ty(), element->getPointerOperand(),
                                   emitGEPOffset(&builder, layout, element))));
    } else if (instruction->getOpcode() == Instruction::Or &&
               !instruction->getType()->isIntegerTy(1) &&
               haveNoCommonBitsSet(instruction->getOperand(0), instruction->getOperand(1),
                                   layout)) {
      replaceAndErase(instruction,
                      builder.CreateAdd(instruction->getOperand(0), instruction->getOperand(1)));
    }
  }
}

void exposeAddresses(Module& module) {
  for (Function* function : gangFunctionsOf(module)) exposeAddressesIn(*function);
}

const RegisterPass kPass("chip-expose-addresses", exposeAddresses);

}  // namespace
}  // namespace chip::passes
