// An empty `asm` statement only restrains the optimiser, which has run by now. Its operands pass
// through, and one that clobbers memory becomes a fence, as drivers know no compiler barrier.
//
//   %y = call i32 asm sideeffect "", "=r,0,~{memory}"(i32 %x)
// becomes
//   call void @__spirv_MemoryBarrier(block), and %y is %x
#include <llvm/IR/InlineAsm.h>

#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

Value* passedThrough(IRBuilderBase& builder, Value* input, Type* output) {
  if (input->getType() != output) {
    // Clang widens the narrower of two tied operands, and passes a pointer as an integer.
    return builder.CreateBitOrPointerCast(input, output);
  }
  // Fast math must still not reorder across it.
  return output->isFPOrFPVectorTy() ? builder.CreateArithmeticFence(input, output) : input;
}

void lower(CallInst& call, const InlineAsm& assembly) {
  IRBuilder<> builder(&call);
  const InlineAsm::ConstraintInfoVector constraints = assembly.ParseConstraints();
  SmallVector<Value*> arguments;  // for each constraint; null if it takes none
  unsigned used = 0;
  bool touchesMemory = false;
  for (const InlineAsm::ConstraintInfo& constraint : constraints) {
    arguments.push_back(constraint.hasArg() ? call.getArgOperand(used++) : nullptr);
    touchesMemory |= constraint.isIndirect || is_contained(constraint.Codes, "{memory}");
  }
  if (touchesMemory) emitFence(builder, Scope::Block);

  SmallVector<const InlineAsm::ConstraintInfo*> outputs;
  for (const InlineAsm::ConstraintInfo& constraint : constraints)
    if (constraint.Type == InlineAsm::isOutput && !constraint.isIndirect)
      outputs.push_back(&constraint);
  Value* result = outputs.empty() ? nullptr : Constant::getNullValue(call.getType());
  for (const auto [i, output] : enumerate(outputs)) {
    if (!output->hasMatchingInput()) continue;
    Value* input = arguments[output->MatchingInput];
    if (outputs.size() == 1) {
      result = passedThrough(builder, input, call.getType());
    } else {
      result = builder.CreateInsertValue(
          result, passedThrough(builder, input, call.getType()->getStructElementType(i)), i);
    }
  }
  replaceAndErase(&call, result);
}

void lowerEmptyAssembly(Module& module) {
  for (CallInst* call : allOf<CallInst>(module)) {
    const auto* assembly = dyn_cast<InlineAsm>(call->getCalledOperand());
    if (assembly && StringRef(assembly->getAsmString()).trim().empty()) lower(*call, *assembly);
  }
}

const RegisterPass kPass("chip-lower-empty-assembly", lowerEmptyAssembly);

}  // namespace
}  // namespace chip::passes
