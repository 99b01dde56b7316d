// Replaces LLVM's intrinsics by OpenCL's built-ins or by plain instructions, at any integer width.
// The translator knows only some of them, and maps others to extensions.
//
//   call @llvm.sqrt.f32(%x)        =>   call @__spirv_ocl_sqrt(%x)
//   call @llvm.smax.i24(%a, %b)         select (icmp sgt %a, %b), %a, %b
#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

StringRef builtInFor(Intrinsic::ID id) {
  switch (id) {
    case Intrinsic::sqrt:
      return "ocl_sqrt";
    case Intrinsic::fabs:
      return "ocl_fabs";
    case Intrinsic::floor:
      return "ocl_floor";
    case Intrinsic::ceil:
      return "ocl_ceil";
    case Intrinsic::trunc:
      return "ocl_trunc";
    case Intrinsic::round:
      return "ocl_round";
    case Intrinsic::rint:
    case Intrinsic::nearbyint:
    case Intrinsic::roundeven:
      return "ocl_rint";
    case Intrinsic::copysign:
      return "ocl_copysign";
    case Intrinsic::minnum:
      return "ocl_fmin";
    case Intrinsic::maxnum:
      return "ocl_fmax";
    case Intrinsic::fma:
    case Intrinsic::fmuladd:
      return "ocl_fma";
    case Intrinsic::ldexp:
      return "ocl_ldexp";
    default:
      return "";
  }
}

bool isOnlyAHint(const IntrinsicInst& call) {
  return call.isAssumeLikeIntrinsic() || call.getIntrinsicID() == Intrinsic::prefetch ||
         call.getIntrinsicID() == Intrinsic::donothing;
}

unsigned widthOf(const Value* value) { return value->getType()->getScalarSizeInBits(); }

Value* constantLike(const Value* value, const APInt& number) {
  return ConstantInt::get(value->getType(), number);
}

// ctlz, cttz or ctpop, as an i32. OpenCL defines all three for zero.
Value* countBits(IRBuilderBase& builder, Intrinsic::ID id, Value* value) {
  const unsigned width = widthOf(value);
  if (width > 64) {
    Value* low = builder.CreateTrunc(value, builder.getInt64Ty());
    Value* high = builder.CreateTrunc(builder.CreateLShr(value, 64), builder.getIntNTy(width - 64));
    if (id == Intrinsic::ctlz) std::swap(low, high);
    Value* near = countBits(builder, id, low);
    Value* both = builder.CreateAdd(near, countBits(builder, id, high));
    return id == Intrinsic::ctpop ? both
                                  : builder.CreateSelect(builder.CreateIsNull(low), both, near);
  }
  const unsigned padded = width > 32 ? 64 : 32;
  Value* word = builder.CreateZExt(value, builder.getIntNTy(padded));
  if (id == Intrinsic::cttz && width < padded) word = builder.CreateOr(word, uint64_t{1} << width);
  const char* name = id == Intrinsic::ctlz   ? "ocl_clz"
                     : id == Intrinsic::cttz ? "ocl_ctz"
                                             : "ocl_popcount";
  Value* count =
      builder.CreateTrunc(callSpirv(builder, name, word->getType(), word), builder.getInt32Ty());
  return id == Intrinsic::ctlz ? builder.CreateSub(count, builder.getInt32(padded - width)) : count;
}

// Reverses the order of groups of `unit` bits, by swapping ever larger neighbours.
Value* reverse(IRBuilderBase& builder, Value* value, unsigned unit) {
  const unsigned width = widthOf(value);
  const unsigned padded = PowerOf2Ceil(width);
  Value* bits = builder.CreateZExt(value, builder.getIntNTy(padded));
  for (unsigned size = unit; size < padded; size *= 2) {
    const APInt lower = APInt::getSplat(padded, APInt::getLowBitsSet(2 * size, size));
    bits = builder.CreateOr(builder.CreateShl(builder.CreateAnd(bits, lower), size),
                            builder.CreateAnd(builder.CreateLShr(bits, size), lower));
  }
  return builder.CreateTrunc(builder.CreateLShr(bits, padded - width), value->getType());
}

Value* funnelShift(IRBuilderBase& builder, IntrinsicInst& call) {
  Value* high = call.getArgOperand(0);
  Value* low = call.getArgOperand(1);
  const APInt width(widthOf(high), widthOf(high));
  Value* by = width.isPowerOf2()
                  ? builder.CreateAnd(call.getArgOperand(2), width - 1)
                  : builder.CreateURem(call.getArgOperand(2), constantLike(high, width));
  // Later compilers know a rotation only in this form.
  if (high == low && width.isPowerOf2()) {
    Value* back = builder.CreateAnd(builder.CreateNeg(by), width - 1);
    if (call.getIntrinsicID() == Intrinsic::fshr) std::swap(by, back);
    return builder.CreateOr(builder.CreateShl(high, by), builder.CreateLShr(high, back));
  }
  // In two steps, as one shift by the whole width is undefined.
  Value* rest = builder.CreateSub(constantLike(high, width - 1), by);
  if (call.getIntrinsicID() == Intrinsic::fshl)
    return builder.CreateOr(builder.CreateShl(high, by),
                            builder.CreateLShr(builder.CreateLShr(low, 1), rest));
  return builder.CreateOr(builder.CreateShl(builder.CreateShl(high, 1), rest),
                          builder.CreateLShr(low, by));
}

// The wrapped result, and whether it wrapped.
std::pair<Value*, Value*> checked(IRBuilderBase& builder, BinaryOpIntrinsic& call) {
  Value* a = call.getLHS();
  Value* b = call.getRHS();
  const Instruction::BinaryOps operation = call.getBinaryOp();
  Value* result = builder.CreateBinOp(operation, a, b);
  if (operation == Instruction::Mul) {
    const auto widen = [&](Value* value) {
      return builder.CreateIntCast(value, builder.getIntNTy(2 * widthOf(a)), call.isSigned());
    };
    return {result, builder.CreateICmpNE(builder.CreateMul(widen(a), widen(b)), widen(result))};
  }
  const bool adds = operation == Instruction::Add;
  if (!call.isSigned())
    return {result, adds ? builder.CreateICmpULT(result, a) : builder.CreateICmpULT(a, b)};
  return {result, builder.CreateIsNeg(builder.CreateAnd(builder.CreateXor(result, a),
                                                        builder.CreateXor(adds ? result : a, b)))};
}

Value* saturated(IRBuilderBase& builder, SaturatingInst& call) {
  const auto [result, wrapped] = checked(builder, call);
  const unsigned width = widthOf(result);
  Value* limit =
      constantLike(result, call.getBinaryOp() == Instruction::Add ? APInt::getMaxValue(width)
                                                                  : APInt::getZero(width));
  if (call.isSigned())
    limit =
        builder.CreateXor(builder.CreateAShr(result, width - 1), APInt::getSignedMinValue(width));
  return builder.CreateSelect(wrapped, limit, result);
}

Value* compareThreeWays(IRBuilderBase& builder, CmpIntrinsic& call) {
  const auto oneIf = [&](CmpInst::Predicate predicate) {
    return builder.CreateZExt(builder.CreateICmp(predicate, call.getLHS(), call.getRHS()),
                              call.getType());
  };
  Value* greater = oneIf(call.getGTPredicate());
  return builder.CreateSub(greater, oneIf(call.getLTPredicate()));
}

// Each class of magnitude is a range of bit patterns.
Value* isInClass(IRBuilderBase& builder, Value* value, FPClassTest classes) {
  const fltSemantics& format = value->getType()->getFltSemantics();
  const unsigned width = widthOf(value);
  const APInt normal = APFloat::getSmallestNormalized(format).bitcastToAPInt();
  const APInt infinity = APFloat::getInf(format).bitcastToAPInt();
  const APInt quiet = APFloat::getQNaN(format).bitcastToAPInt();
  const APInt sign = APInt::getSignMask(width);
  const APInt starts[] = {APInt(width, 0), APInt(width, 1), normal, infinity,
                          infinity + 1,    quiet,           sign};
  const FPClassTest positives[] = {fcPosZero, fcPosSubnormal, fcPosNormal,
                                   fcPosInf,  fcSNan,         fcQNan};

  Value* bits = builder.CreateBitCast(value, builder.getIntNTy(width));
  Value* magnitude = builder.CreateAnd(bits, ~sign);
  Value* result = builder.getFalse();
  for (const auto [i, positive] : enumerate(positives)) {
    const bool wantsPositive = classes & positive;
    const bool wantsNegative = classes & fneg(positive);
    if (!wantsPositive && !wantsNegative) continue;
    const APInt start = wantsPositive ? starts[i] : starts[i] | sign;
    Value* offset =
        builder.CreateSub(wantsPositive && wantsNegative ? magnitude : bits, builder.getInt(start));
    result = builder.CreateOr(
        builder.CreateICmpULT(offset, builder.getInt(starts[i + 1] - starts[i])), result);
  }
  return result;
}

// IEEE 754's minimum and maximum, for which a NaN wins and -0 is below +0.
Value* extremeKeepingNan(IRBuilderBase& builder, IntrinsicInst& call) {
  Value* a = call.getArgOperand(0);
  Value* b = call.getArgOperand(1);
  const bool isMinimum = call.getIntrinsicID() == Intrinsic::minimum;
  Value* isNegative = builder.CreateIsNeg(builder.CreateBitCast(a, builder.getIntNTy(widthOf(a))));
  Value* isBelow =
      builder.CreateSelect(builder.CreateFCmpOEQ(a, b), isNegative, builder.CreateFCmpOLT(a, b));
  return builder.CreateSelect(builder.CreateFCmpUNO(a, b), ConstantFP::getQNaN(a->getType()),
                              builder.CreateSelect(isBelow, isMinimum ? a : b, isMinimum ? b : a));
}

// Null if there is no rule for the intrinsic.
Value* lowered(IRBuilderBase& builder, IntrinsicInst& call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  if (id == Intrinsic::readcyclecounter || id == Intrinsic::readsteadycounter) {
    return callFunction(builder, kClock, call.getType(),
                        builder.getInt32(id == Intrinsic::readsteadycounter));
  }
  if (call.arg_empty()) return nullptr;
  Value* first = call.getArgOperand(0);
  if (const StringRef name = builtInFor(id);
      !name.empty() && call.getType()->isIEEELikeFPTy() && widthOf(&call) <= 64)
    return callSpirv(builder, name, call.getType(), SmallVector<Value*>(call.args()));
  if (auto* extreme = dyn_cast<MinMaxIntrinsic>(&call)) {
    return builder.CreateSelect(
        builder.CreateICmp(extreme->getPredicate(), first, extreme->getRHS()), first,
        extreme->getRHS());
  }
  if (auto* saturating = dyn_cast<SaturatingInst>(&call)) return saturated(builder, *saturating);
  switch (id) {
    case Intrinsic::abs:
      return builder.CreateSelect(builder.CreateIsNeg(first), builder.CreateNeg(first), first);
    case Intrinsic::scmp:
    case Intrinsic::ucmp:
      return compareThreeWays(builder, cast<CmpIntrinsic>(call));
    case Intrinsic::ctlz:
    case Intrinsic::cttz:
    case Intrinsic::ctpop:
      return builder.CreateZExtOrTrunc(countBits(builder, id, first), call.getType());
    case Intrinsic::bswap:
      return reverse(builder, first, 8);
    case Intrinsic::bitreverse:
      return reverse(builder, first, 1);
    case Intrinsic::fshl:
    case Intrinsic::fshr:
      return funnelShift(builder, call);
    case Intrinsic::is_fpclass:
      return isInClass(
          builder, first,
          static_cast<FPClassTest>(cast<ConstantInt>(call.getArgOperand(1))->getZExtValue()));
    case Intrinsic::minimum:
    case Intrinsic::maximum:
      return extremeKeepingNan(builder, call);
    case Intrinsic::ptrmask: {
      Value* address = builder.CreatePtrToInt(first, builder.getInt64Ty());
      return builder.CreatePtrAdd(
          first, builder.CreateSub(builder.CreateAnd(address, call.getArgOperand(1)), address));
    }
    case Intrinsic::canonicalize:
    case Intrinsic::arithmetic_fence:
    case Intrinsic::launder_invariant_group:
    case Intrinsic::strip_invariant_group:
    case Intrinsic::ptr_annotation:
      return first;
    default:
      return nullptr;
  }
}

void lowerIntrinsics(Module& module) {
  for (IntrinsicInst* call : allOf<IntrinsicInst>(module)) {
    IRBuilder<> builder(call);
    if (auto* overflow = dyn_cast<WithOverflowInst>(call)) {
      const auto [result, wrapped] = checked(builder, *overflow);
      replacePair(call, result, wrapped);
    } else if (Value* result = lowered(builder, *call)) {
      replaceAndErase(call, result);
    } else if (isOnlyAHint(*call)) {
      replaceAndErase(call, call->use_empty() ? nullptr : PoisonValue::get(call->getType()));
    }
  }
}

const RegisterPass kPass("chip-lower-intrinsics", lowerIntrinsics);

}  // namespace
}  // namespace chip::passes
