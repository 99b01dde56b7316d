#include "legalise/limbs.h"

#include "common/built_ins.h"

namespace chip::passes {
namespace {

unsigned spareBits(const Limbs& limbs) {
  return limbs.parts.size() * limbs.parts[0]->getType()->getIntegerBitWidth() - limbs.width;
}

// Calls visit(offset, bytes) for pieces that cover a value in memory and stay within one part.
void forEachPiece(unsigned width, function_ref<void(unsigned, unsigned)> visit) {
  const unsigned total = divideCeil(width, 8);
  for (unsigned offset = 0; offset < total;) {
    const unsigned bytes = std::min(llvm::bit_floor(total - offset), 8u);
    visit(offset, bytes);
    offset += bytes;
  }
}

}  // namespace

Limbs LimbBuilder::constant(const APInt& value) {
  Limbs limbs{value.getBitWidth()};
  for (unsigned i = 0; i < partCount(limbs.width); ++i)
    limbs.parts.push_back(ConstantInt::get(partType(limbs.width), value.getRawData()[i]));
  return limbs;
}

Limbs LimbBuilder::split(Value* value) {
  const unsigned width = value->getType()->getIntegerBitWidth();
  return {width, {builder_.CreateZExt(value, partType(width))}};
}

Value* LimbBuilder::join(const Limbs& limbs) {
  return builder_.CreateTrunc(limbs.parts[0], builder_.getIntNTy(limbs.width));
}

Limbs LimbBuilder::truncated(Limbs limbs) {
  Value*& top = limbs.parts.back();
  const unsigned bits = top->getType()->getIntegerBitWidth();
  top = builder_.CreateAnd(top, APInt::getLowBitsSet(bits, bits - spareBits(limbs)));
  return limbs;
}

Limbs LimbBuilder::signExtended(Limbs limbs) {
  Value*& top = limbs.parts.back();
  top = builder_.CreateAShr(builder_.CreateShl(top, spareBits(limbs)), spareBits(limbs));
  return limbs;
}

Limbs LimbBuilder::resize(const Limbs& limbs, unsigned width, bool isSigned) {
  Limbs result = isSigned ? signExtended(limbs) : limbs;
  result.width = width;
  result.parts[0] = builder_.CreateIntCast(result.parts[0], partType(width), isSigned);
  while (result.parts.size() < partCount(width))
    result.parts.push_back(isSigned ? builder_.CreateAShr(result.parts.back(), 63)
                                    : builder_.getInt64(0));
  result.parts.truncate(partCount(width));
  return truncated(result);
}

Limbs LimbBuilder::addOrSubtract(Instruction::BinaryOps operation, const Limbs& a, const Limbs& b) {
  const auto wraps = [&](Value* before, Value* after) {
    return operation == Instruction::Add ? builder_.CreateICmpULT(after, before)
                                         : builder_.CreateICmpUGT(after, before);
  };
  Limbs result{a.width};
  Value* carry = builder_.getFalse();
  for (const auto [x, y] : zip(a.parts, b.parts)) {
    Value* partial = builder_.CreateBinOp(operation, x, y);
    Value* total =
        builder_.CreateBinOp(operation, partial, builder_.CreateZExt(carry, x->getType()));
    carry = builder_.CreateOr(wraps(x, partial), wraps(partial, total));
    result.parts.push_back(total);
  }
  return result;
}

Limbs LimbBuilder::multiply(const Limbs& a, const Limbs& b) {
  const Limbs zero = constant(APInt::getZero(a.width));
  Limbs result = zero;
  for (size_t i = 0; i < a.parts.size(); ++i) {
    for (size_t j = 0; i + j < a.parts.size(); ++j) {
      if (a.parts[i] == zero.parts[0] || b.parts[j] == zero.parts[0]) continue;
      Limbs product = zero;
      product.parts[i + j] = builder_.CreateMul(a.parts[i], b.parts[j]);
      if (i + j + 1 < a.parts.size()) {
        product.parts[i + j + 1] =
            callSpirv(builder_, "ocl_u_mul_hi", builder_.getInt64Ty(), {a.parts[i], b.parts[j]});
      }
      result = addOrSubtract(Instruction::Add, result, product);
    }
  }
  return result;
}

Limbs LimbBuilder::shift(Instruction::BinaryOps operation, const Limbs& a, Value* amount) {
  const bool left = operation == Instruction::Shl;
  Value* fill = operation == Instruction::AShr ? builder_.CreateAShr(a.parts.back(), 63)
                                               : builder_.getInt64(0);
  Value* wholeParts = builder_.CreateLShr(amount, 6);
  Value* bits = builder_.CreateAnd(amount, 63);
  Value* rest = builder_.CreateXor(bits, 63);
  const int count = static_cast<int>(a.parts.size());
  // The limb at an index after the shift by whole limbs.
  const auto moved = [&](int index) {
    Value* part = fill;
    for (int by = 0; by < count; ++by) {
      const int from = left ? index - by : index + by;
      if (from < 0 || from >= count) continue;
      part = builder_.CreateSelect(builder_.CreateICmpEQ(wholeParts, builder_.getInt64(by)),
                                   a.parts[from], part);
    }
    return part;
  };
  Limbs result{a.width};
  for (int i = 0; i < count; ++i) {
    Value* own = left ? builder_.CreateShl(moved(i), bits) : builder_.CreateLShr(moved(i), bits);
    // In two steps, as one shift by 64 is undefined.
    Value* carried = left ? builder_.CreateLShr(builder_.CreateLShr(moved(i - 1), 1), rest)
                          : builder_.CreateShl(builder_.CreateShl(moved(i + 1), 1), rest);
    result.parts.push_back(builder_.CreateOr(own, carried));
  }
  return result;
}

Limbs LimbBuilder::binary(Instruction::BinaryOps operation, const Limbs& a, const Limbs& b) {
  const bool dividesSigned = operation == Instruction::SDiv || operation == Instruction::SRem;
  Limbs x = dividesSigned || operation == Instruction::AShr ? signExtended(a) : a;
  const Limbs y = dividesSigned ? signExtended(b) : b;
  if (a.parts.size() == 1 || Instruction::isBitwiseLogicOp(operation)) {
    for (auto [part, other] : zip(x.parts, y.parts))
      part = builder_.CreateBinOp(operation, part, other);
    return truncated(x);
  }
  if (Instruction::isShift(operation)) return truncated(shift(operation, x, y.parts[0]));
  return truncated(operation == Instruction::Mul ? multiply(x, y) : addOrSubtract(operation, x, y));
}

// The highest part that differs decides, and only the top one has a sign.
Value* LimbBuilder::compare(CmpInst::Predicate predicate, const Limbs& a, const Limbs& b) {
  const bool isSigned = CmpInst::isSigned(predicate);
  const Limbs x = isSigned ? signExtended(a) : a;
  const Limbs y = isSigned ? signExtended(b) : b;
  Value* result = nullptr;
  for (size_t i = 0; i < x.parts.size(); ++i) {
    const bool hasSign = i + 1 == x.parts.size();
    Value* here = builder_.CreateICmp(
        hasSign ? predicate : ICmpInst::getUnsignedPredicate(predicate), x.parts[i], y.parts[i]);
    result =
        result ? builder_.CreateSelect(builder_.CreateICmpEQ(x.parts[i], y.parts[i]), result, here)
               : here;
  }
  return result;
}

Limbs LimbBuilder::select(Value* condition, const Limbs& a, const Limbs& b) {
  Limbs result{a.width};
  for (const auto [x, y] : zip(a.parts, b.parts))
    result.parts.push_back(builder_.CreateSelect(condition, x, y));
  return result;
}

Limbs LimbBuilder::load(LoadInst& load) {
  Limbs result = constant(APInt::getZero(load.getType()->getIntegerBitWidth()));
  forEachPiece(result.width, [&](unsigned offset, unsigned bytes) {
    Value* piece = builder_.CreateAlignedLoad(
        builder_.getIntNTy(bytes * 8),
        builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), load.getPointerOperand(), offset),
        commonAlignment(load.getAlign(), offset), load.isVolatile());
    Value*& part = result.parts[offset / 8];
    part = builder_.CreateOr(
        builder_.CreateShl(builder_.CreateZExt(piece, part->getType()), uint64_t{offset % 8} * 8),
        part);
  });
  return truncated(result);
}

void LimbBuilder::store(StoreInst& store, const Limbs& value) {
  forEachPiece(value.width, [&](unsigned offset, unsigned bytes) {
    Value* piece = builder_.CreateLShr(value.parts[offset / 8], uint64_t{offset % 8} * 8);
    builder_.CreateAlignedStore(builder_.CreateTrunc(piece, builder_.getIntNTy(bytes * 8)),
                                builder_.CreateConstInBoundsGEP1_64(
                                    builder_.getInt8Ty(), store.getPointerOperand(), offset),
                                commonAlignment(store.getAlign(), offset), store.isVolatile());
  });
}

}  // namespace chip::passes
