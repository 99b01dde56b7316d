// Rewrites each address as a base plus a byte offset in plain arithmetic, so that Shapes can find
// its stride across the lanes.
//
//   %at = getelementptr float, ptr %p, i64 %i   =>   %offset = mul i64 %i, 4
//                                                    %at = getelementptr i8, ptr %p, i64 %offset
#include <llvm/Analysis/SimplifyQuery.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

// Intel's driver misses a variable's address in a constant vector, and deletes the stores to that
// variable. So each address gets the global offset added, which is zero in every launch but not a
// constant.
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
