// Rewrites the division and the floating-point conversion of integers over 64 bits in terms of
// simpler operations, which legaliseIntegers can split.
//
//   %q = udiv i128 %a, %b          =>   a shift-and-subtract loop
//   %f = uitofp i128 %a to float        %f = ldexp(uitofp i64 %top, %dropped)
#include <llvm/Transforms/Utils/IntegerDivision.h>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isWide(const Type* type) { return type->isIntegerTy() && type->getIntegerBitWidth() > 64; }

// Converts the top 64 bits. Their lowest is a sticky bit for the rest, so they round as the whole
// value does.
Value* unsignedToFloat(IRBuilderBase& builder, Value* value, Type* result) {
  Type* type = value->getType();
  Value* high = builder.CreateLShr(value, 64);
  Value* zeros = builder.CreateBinaryIntrinsic(Intrinsic::ctlz, high, builder.getFalse());
  Value* dropped = builder.CreateSub(ConstantInt::get(type, type->getIntegerBitWidth()), zeros);
  Value* top = builder.CreateLShr(value, dropped);
  Value* inexact = builder.CreateICmpNE(builder.CreateShl(top, dropped), value);
  Value* word = builder.CreateOr(builder.CreateTrunc(top, builder.getInt64Ty()),
                                 builder.CreateZExt(inexact, builder.getInt64Ty()));
  return builder.CreateLdexp(builder.CreateUIToFP(word, result),
                             builder.CreateTrunc(dropped, builder.getInt32Ty()));
}

// Takes 64 bits at a time from the top; each subtraction is exact.
Value* floatToUnsigned(IRBuilderBase& builder, Value* value, Type* result) {
  Value* total = Constant::getNullValue(result);
  for (int low = static_cast<int>(result->getIntegerBitWidth() - 1) / 64 * 64; low >= 0;
       low -= 64) {
    Value* digit = builder.CreateUnaryIntrinsic(Intrinsic::trunc,
                                                builder.CreateLdexp(value, builder.getInt32(-low)));
    Value* word = builder.CreateZExt(builder.CreateFPToUI(digit, builder.getInt64Ty()), result);
    total = builder.CreateOr(builder.CreateShl(word, low), total);
    value = builder.CreateFSub(value, builder.CreateLdexp(digit, builder.getInt32(low)));
  }
  return total;
}

Value* converted(CastInst& cast) {
  IRBuilder<> builder(&cast);
  Value* value = cast.getOperand(0);
  Type* result = cast.getType();
  switch (cast.getOpcode()) {
    case Instruction::UIToFP:
      return unsignedToFloat(builder, value, result);
    case Instruction::FPToUI:
      return floatToUnsigned(builder, value, result);
    case Instruction::SIToFP: {
      Value* negative = builder.CreateIsNeg(value);
      Value* size = unsignedToFloat(
          builder, builder.CreateSelect(negative, builder.CreateNeg(value), value), result);
      return builder.CreateSelect(negative, builder.CreateFNeg(size), size);
    }
    case Instruction::FPToSI: {
      Value* size =
          floatToUnsigned(builder, builder.CreateUnaryIntrinsic(Intrinsic::fabs, value), result);
      return builder.CreateSelect(
          builder.CreateFCmpOLT(value, ConstantFP::getZero(value->getType())),
          builder.CreateNeg(size), size);
    }
    default:
      return nullptr;
  }
}

void expandWideOperations(Module& module) {
  for (Instruction* instruction : allOf(module)) {
    if (auto* cast = dyn_cast<CastInst>(instruction)) {
      if (!isWide(cast->getSrcTy()) && !isWide(cast->getDestTy())) continue;
      if (Value* result = converted(*cast)) replaceAndErase(cast, result);
    } else if (instruction->isIntDivRem() && isWide(instruction->getType())) {
      const unsigned opcode = instruction->getOpcode();
      const bool divides = opcode == Instruction::UDiv || opcode == Instruction::SDiv;
      (divides ? expandDivision : expandRemainder)(llvm::cast<BinaryOperator>(instruction));
    }
  }
}

const RegisterPass kPass("chip-expand-wide-operations", expandWideOperations);

}  // namespace
}  // namespace chip::passes
