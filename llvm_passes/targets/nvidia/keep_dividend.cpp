// AMD's GPUs give x for x % 0, and code that was tested only there counts on it, as Kokkos does for
// an empty league. NVIDIA's give all ones. No dividend but the widest divisor itself reaches that.
//
//   %r = urem i32 %x, %n   =>   %d = select (%n == 0), -1, %n
//                               %r = urem i32 %x, %d
#include <llvm/Analysis/ValueTracking.h>

#include "common/pass.h"

namespace chip::passes {
namespace {

// LLVM has already made x - x / n * n of each remainder whose quotient is needed too.
void keepDividend(Module& module) {
  for (BinaryOperator* remainder : allOf<BinaryOperator>(module)) {
    const bool isSigned = remainder->getOpcode() == Instruction::SRem;
    Value* divisor = remainder->getOperand(1);
    if ((!isSigned && remainder->getOpcode() != Instruction::URem) ||
        isKnownNonZero(divisor, module.getDataLayout()))
      continue;
    IRBuilder<> builder(remainder);
    const unsigned bits = divisor->getType()->getScalarSizeInBits();
    Value* widest = ConstantInt::get(
        divisor->getType(), isSigned ? APInt::getSignedMinValue(bits) : APInt::getMaxValue(bits));
    remainder->setOperand(1, builder.CreateSelect(builder.CreateIsNull(divisor), widest, divisor));
  }
}

const RegisterPass kPass("chip-keep-dividend", keepDividend);

}  // namespace
}  // namespace chip::passes
