// Converts integers to double without Intel's emulation of that, whose loop is reported to hang
// integrated GPUs.
//
//   uitofp i32 %n to double   =>   (double with 2^52 as its exponent and %n as its mantissa) - 2^52
#include <cmath>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// Exactly word * 2^scale.
Value* scaledWord(IRBuilderBase& builder, Value* word, bool isSigned, int scale) {
  constexpr uint32_t kSign = 1u << 31;
  const uint64_t unit = bit_cast<uint64_t>(std::ldexp(1.0, 52 + scale));
  if (isSigned) word = builder.CreateXor(word, kSign);
  Value* biased =
      builder.CreateBitCast(builder.CreateOr(builder.CreateZExt(word, builder.getInt64Ty()), unit),
                            builder.getDoubleTy());
  const auto bias = bit_cast<double>(unit | (isSigned ? kSign : 0));
  return builder.CreateFSub(biased, ConstantFP::get(builder.getDoubleTy(), bias));
}

Value* convert(IRBuilderBase& builder, Value* number, bool isSigned) {
  Value* low = builder.CreateIntCast(number, builder.getInt32Ty(), isSigned);
  if (!number->getType()->isIntegerTy(64)) return scaledWord(builder, low, isSigned, 0);
  Value* high = builder.CreateTrunc(builder.CreateLShr(number, 32), builder.getInt32Ty());
  Value* upper = scaledWord(builder, high, isSigned, 32);
  return builder.CreateFAdd(upper, scaledWord(builder, low, false, 0));
}

void convertToDouble(Module& module) {
  for (CastInst* conversion : allOf<CastInst>(module)) {
    if (!isa<SIToFPInst, UIToFPInst>(conversion) || !conversion->getType()->isDoubleTy()) continue;
    IRBuilder<> builder(conversion);
    replaceAndErase(conversion,
                    convert(builder, conversion->getOperand(0), isa<SIToFPInst>(conversion)));
  }
}

const RegisterPass kPass("chip-convert-to-double", convertToDouble);

}  // namespace
}  // namespace chip::passes
