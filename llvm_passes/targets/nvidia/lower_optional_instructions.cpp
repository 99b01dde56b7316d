// Lowers what chip-choose-optional-instructions has left, and rounds to bfloat16 two at a time.
//
//   %r = call @__chip_round_to_fp8_v1(0, %low, %high, 0)
// becomes
//   %r = cvt.rn.satfinite.e4m3x2.f32 %high, %low
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

#include "common/optional_instructions.h"
#include "common/pass.h"
#include "support/text.h"
#include "targets/nvidia/ptx.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

constexpr uint32_t kSign = 0x80000000, kFloatNan = 0x7fffffff;

Value* roundToOcp(IRBuilderBase& builder, const char* format, Value* low, Value* high) {
  return builder.CreateZExt(
      computeInPtx(builder, concat("cvt.rn.satfinite.", format, "x2.f32 $0, $2, $1;"),
                   builder.getInt16Ty(), {low, high}),
      builder.getInt32Ty());
}

// Its bias is one more than OCP's, so it has the bits of twice the number, but for three cases. It
// has no negative zero. Its largest number and its NaN, which infinities become too, each follow
// OCP's by one.
Value* roundToE4m3Fnuz(IRBuilderBase& builder, Value* low, Value* high) {
  constexpr float kTieAboveOcpLargest = 464;
  constexpr uint32_t kMagnitudes = 0x7f7f;
  const auto number = [&](float value) { return ConstantFP::get(builder.getFloatTy(), value); };
  for (Value** lane : {&low, &high}) {
    Value* zeroOrNan = builder.CreateFMul(*lane, number(0));
    *lane = builder.CreateIntrinsic(builder.getFloatTy(), Intrinsic::fma,
                                    {*lane, number(2), zeroOrNan});
  }
  Value* bytes = roundToOcp(builder, "e4m3", low, high);
  // A byte keeps its sign only if its magnitude carries.
  Value* carries =
      builder.CreateAdd(builder.CreateAnd(bytes, kMagnitudes), builder.getInt32(kMagnitudes));
  bytes = builder.CreateAnd(bytes, builder.CreateOr(carries, kMagnitudes));
  for (const auto& [lane, one] : {std::pair(low, 1), std::pair(high, 1 << 8)}) {
    Value* size = builder.CreateUnaryIntrinsic(Intrinsic::fabs, lane);
    bytes = builder.CreateSelect(builder.CreateFCmpUGT(size, number(kTieAboveOcpLargest)),
                                 builder.CreateAdd(bytes, builder.getInt32(one)), bytes);
  }
  return bytes;
}

// With its fields in those of a float, the number is only too small by the difference of biases.
Value* widenFnuz(IRBuilderBase& builder, Value* byte, unsigned mantissaBits) {
  const unsigned shift = 23 - mantissaBits, bias = 64 >> mantissaBits;
  Value* withSigns =
      builder.CreateSExt(builder.CreateTrunc(byte, builder.getInt8Ty()), builder.getInt32Ty());
  Value* bits = builder.CreateAnd(builder.CreateShl(withSigns, shift), kSign | 0x7fu << shift);
  const auto asFloat = [&](Value* word) {
    return builder.CreateBitCast(word, builder.getFloatTy());
  };
  // In assembly, so that it never flushes.
  Value* scaled = computeInPtx(builder, "mul.rn.f32 $0, $1, $2;", builder.getFloatTy(),
                               {asFloat(bits), asFloat(builder.getInt32((254 - bias) << 23))});
  return builder.CreateSelect(builder.CreateICmpEQ(bits, builder.getInt32(kSign)),
                              asFloat(builder.getInt32(kFloatNan)), scaled);
}

Value* widen(IRBuilderBase& builder, Fp8Format format, Value* byte) {
  if (format == Fp8Format::E4M3Fnuz) return widenFnuz(builder, byte, 3);
  if (format == Fp8Format::E5M2Fnuz) return widenFnuz(builder, byte, 2);
  Type* narrow = builder.getInt16Ty();
  Value* half = format == Fp8Format::E5M2
                    ? builder.CreateShl(byte, 8)
                    : computeInPtx(builder, "cvt.rn.f16x2.e4m3x2 $0, $1;", byte->getType(),
                                   builder.CreateTrunc(byte, narrow));
  return computeInPtx(builder, "cvt.f32.f16 $0, $1;", builder.getFloatTy(),
                      builder.CreateTrunc(half, narrow));
}

std::string textOf(StringRef instruction, size_t operands) {
  std::string text = instruction.str();
  std::ranges::replace(text, '_', '.');
  for (size_t index = 0; index <= operands; ++index) text += concat(index ? ", $" : " $", index);
  return text + ';';
}

Value* lowered(CallInst& call) {
  IRBuilder<> builder(&call);
  const SmallVector<Value*> operands(drop_end(call.args()));
  if (StringRef name = calleeNameOf(&call); name.consume_front(kPtxPrefix))
    return computeInPtx(builder, textOf(name, operands.size()), call.getType(), operands);
  if (calleeNameOf(&call) == kFmaBfloat16)
    return computeInPtx(builder, "fma.rn.bf16x2 $0, $1, $2, $3;", call.getType(), operands);
  const Fp8Format format = fp8FormatOf(call).value_or(Fp8Format::E4M3);
  if (calleeNameOf(&call) == kWidenFp8) return widen(builder, format, operands[1]);
  if (format == Fp8Format::E4M3Fnuz) return roundToE4m3Fnuz(builder, operands[1], operands[2]);
  return roundToOcp(builder, format == Fp8Format::E4M3 ? "e4m3" : "e5m2", operands[1], operands[2]);
}

void lowerOptionalInstructions(Module& module) {
  for (CallInst* call : allOf<CallInst>(module))
    if (isOptionalInstruction(call)) replaceAndErase(call, lowered(*call));
}

// lower_to_nvvm.cpp rounds one number as the upper half of a pair whose lower one is zero.
void pairRoundings(Module& module) {
  const auto rounding = [](Value*& number) {
    return m_BitCast(m_Intrinsic<Intrinsic::nvvm_ff2bf16x2_rn>(m_Value(number), m_PosZeroFP()));
  };
  for (BinaryOperator* join : allOf<BinaryOperator>(module)) {
    Value *low = nullptr, *high = nullptr;
    if (!match(join, m_c_Or(m_LShr(rounding(low), m_SpecificInt(16)), rounding(high)))) continue;
    IRBuilder<> builder(join);
    Value* pair = builder.CreateIntrinsic(Intrinsic::nvvm_ff2bf16x2_rn, {}, {high, low});
    replaceAndErase(join, builder.CreateBitCast(pair, join->getType()));
  }
}

const RegisterPass kLower("chip-lower-optional-instructions", lowerOptionalInstructions);
const RegisterPass kPair("chip-pair-roundings", pairRoundings);

}  // namespace
}  // namespace chip::passes
