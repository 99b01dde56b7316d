#include "common/narrow_atomics.h"

#include "support/text.h"

namespace chip::passes {
namespace {

constexpr unsigned kBits = 16;

SyncScope::ID scopeFor(LLVMContext& context, NarrowFormat format) {
  return context.getOrInsertSyncScopeID(format == NarrowFormat::Half ? "add-half" : "add-bfloat16");
}

Value* singleSum(IRBuilderBase& builder, NarrowFormat format, Value* a, Value* b) {
  const auto number = [&](Value* bits) {
    if (format == NarrowFormat::Half) return builder.CreateBitCast(bits, builder.getHalfTy());
    return builder.CreateBitCast(
        builder.CreateShl(builder.CreateZExt(bits, builder.getInt32Ty()), kBits),
        builder.getFloatTy());
  };
  Value* left = number(a);
  Value* sum = builder.CreateFAdd(left, number(b));
  if (format == NarrowFormat::Half) return builder.CreateBitCast(sum, a->getType());
  return builder.CreateTrunc(callFunction(builder, kRoundToBfloat16, builder.getInt32Ty(), sum),
                             a->getType());
}

}  // namespace

Value* emitNarrowAddInstruction(IRBuilderBase& builder, Value* address, NarrowFormat format,
                                Value* bits) {
  return builder.CreateAtomicRMW(AtomicRMWInst::Nand, address, bits, {}, AtomicOrdering::Monotonic,
                                 scopeFor(builder.getContext(), format));
}

std::optional<NarrowFormat> narrowFormatOf(const AtomicRMWInst& atomic) {
  for (const NarrowFormat format : {NarrowFormat::Half, NarrowFormat::Bfloat16})
    if (atomic.getSyncScopeID() == scopeFor(atomic.getContext(), format)) return format;
  return std::nullopt;
}

Value* callNarrowAdd(IRBuilderBase& builder, Value* address, NarrowFormat format, Value* bits) {
  const std::string name = concat(kNarrowAddPrefix.str(), bits->getType()->getIntegerBitWidth(),
                                  "_space", addressSpaceOf(address), "_v1");
  return callFunction(builder, name, bits->getType(),
                      {address, builder.getInt32(static_cast<unsigned>(Scope::Device)),
                       builder.getInt32(static_cast<unsigned>(format)), bits});
}

NarrowFormat narrowFormatOf(const CallInst& add) {
  return static_cast<NarrowFormat>(cast<ConstantInt>(add.getArgOperand(2))->getZExtValue());
}

Value* narrowSum(IRBuilderBase& builder, NarrowFormat format, Value* a, Value* b) {
  if (a->getType()->isIntegerTy(kBits)) return singleSum(builder, format, a, b);
  const auto sumAt = [&](unsigned shift) {
    const auto part = [&](Value* pair) {
      return builder.CreateTrunc(builder.CreateLShr(pair, shift), builder.getInt16Ty());
    };
    Value* left = part(a);
    Value* sum = singleSum(builder, format, left, part(b));
    return builder.CreateShl(builder.CreateZExt(sum, a->getType()), shift);
  };
  Value* low = sumAt(0);
  return builder.CreateOr(low, sumAt(kBits));
}

}  // namespace chip::passes
