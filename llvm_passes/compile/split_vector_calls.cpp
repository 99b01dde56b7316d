// Turns reductions and math on Clang's vectors into operations on their elements, which the passes
// that follow know.
//
//   %r = call i8 @llvm.vector.reduce.or(<2 x i8> %v)
// becomes
//   %r = or i8 %v.0, %v.1
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "common/pass.h"

namespace chip::passes {
namespace {

bool isReduction(const IntrinsicInst& call) {
  return call.getCalledFunction()->getName().starts_with("llvm.vector.reduce.");
}

Value* combine(IRBuilderBase& builder, Intrinsic::ID reduction, Value* a, Value* b) {
  const unsigned opcode = getArithmeticReductionInstruction(reduction);
  if (Instruction::isBinaryOp(opcode))
    return builder.CreateBinOp(static_cast<Instruction::BinaryOps>(opcode), a, b);
  return builder.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(reduction), a, b);
}

// In order, as floating-point sums and products must be. Those have a first value too.
Value* reduced(IRBuilderBase& builder, IntrinsicInst& call) {
  Value* vector = call.getArgOperand(call.arg_size() - 1);
  Value* total = call.arg_size() == 2 ? call.getArgOperand(0) : nullptr;
  for (unsigned i = 0; i < cast<FixedVectorType>(vector->getType())->getNumElements(); ++i) {
    Value* element = builder.CreateExtractElement(vector, i);
    total = total ? combine(builder, call.getIntrinsicID(), total, element) : element;
  }
  return total;
}

bool isVectorMath(const Instruction& instruction) {
  if (!instruction.getType()->isVectorTy() || !instruction.getType()->isFPOrFPVectorTy())
    return false;
  return isa<IntrinsicInst>(instruction) || instruction.getOpcode() == Instruction::FRem;
}

Value* elementwise(IRBuilderBase& builder, Instruction& math) {
  auto* call = dyn_cast<IntrinsicInst>(&math);
  auto* type = cast<FixedVectorType>(math.getType());
  Value* result = PoisonValue::get(type);
  for (unsigned i = 0; i < type->getNumElements(); ++i) {
    SmallVector<Value*> operands;
    for (Value* operand : call ? call->args() : math.operands()) {
      operands.push_back(operand->getType()->isVectorTy() ? builder.CreateExtractElement(operand, i)
                                                          : operand);
    }
    Value* element =
        call ? builder.CreateIntrinsic(type->getElementType(), call->getIntrinsicID(), operands)
             : builder.CreateNAryOp(math.getOpcode(), operands);
    result = builder.CreateInsertElement(result, element, i);
  }
  return result;
}

void splitVectorCalls(Module& module) {
  for (Instruction* instruction : allOf(module)) {
    IRBuilder<> builder(instruction);
    if (isa<FPMathOperator>(instruction)) builder.setFastMathFlags(instruction->getFastMathFlags());
    if (auto* call = dyn_cast<IntrinsicInst>(instruction); call && isReduction(*call))
      replaceAndErase(call, reduced(builder, *call));
    else if (isVectorMath(*instruction))
      replaceAndErase(instruction, elementwise(builder, *instruction));
  }
}

const RegisterPass kPass("chip-split-vector-calls", splitVectorCalls);

}  // namespace
}  // namespace chip::passes
