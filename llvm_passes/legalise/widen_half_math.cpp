// Divides halves and computes their math functions in float, for which the device library and
// every driver are exact enough. Only fma stays, as hardware has it and float would round it twice.
//
//   %q = fdiv half %a, %b   =>   %q = fptrunc (fdiv float (fpext %a), (fpext %b)) to half
#include <llvm/Analysis/VectorUtils.h>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isHalf(const Value* value) { return value->getType()->getScalarType()->isHalfTy(); }

bool isWidened(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  const unsigned opcode = instruction.getOpcode();
  if (!call)
    return (opcode == Instruction::FDiv || opcode == Instruction::FRem) && isHalf(&instruction);
  const Intrinsic::ID id = call->getIntrinsicID();
  if (is_contained({Intrinsic::fma, Intrinsic::fmuladd, Intrinsic::is_fpclass}, id)) return false;
  return (isTriviallyVectorizable(id) ||
          is_contained({Intrinsic::exp10, Intrinsic::ldexp, Intrinsic::asin, Intrinsic::acos,
                        Intrinsic::atan, Intrinsic::sinh, Intrinsic::cosh, Intrinsic::tanh},
                       id)) &&
         isHalf(call) && isHalf(call->getArgOperand(0));
}

void widenHalfMath(Module& module) {
  for (Instruction* instruction : allOf(module)) {
    if (!isWidened(*instruction)) continue;
    IRBuilder<> builder(instruction);
    builder.setFastMathFlags(instruction->getFastMathFlags());
    auto* call = dyn_cast<IntrinsicInst>(instruction);
    Type* wide = instruction->getType()->getWithNewType(builder.getFloatTy());
    SmallVector<Value*> operands;
    for (Value* operand : call ? call->args() : instruction->operands())
      operands.push_back(isHalf(operand) ? builder.CreateFPExt(operand, wide) : operand);
    Value* result = call ? builder.CreateIntrinsic(wide, call->getIntrinsicID(), operands)
                         : builder.CreateNAryOp(instruction->getOpcode(), operands);
    replaceAndErase(instruction, builder.CreateFPTrunc(result, instruction->getType()));
  }
}

const RegisterPass kPass("chip-widen-half-math", widenHalfMath);

}  // namespace
}  // namespace chip::passes
