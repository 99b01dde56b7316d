#include "targets/cpu/lanes.h"

#include <llvm/IR/IntrinsicsX86.h>

#include "common/built_ins.h"
#include "common/repeat_until.h"

namespace chip::passes {
namespace {

// SPIR-V cannot bitcast Booleans to a number, but the drivers' optimisers make that of this.
Value* bitsOfVector(IRBuilderBase& builder, Value* flags) {
  const unsigned count = cast<FixedVectorType>(flags->getType())->getNumElements();
  Value* bytes = builder.CreateSExt(flags, FixedVectorType::get(builder.getInt8Ty(), count));
  if (count < Gang::kWidestVector) {
    const auto source = [&](unsigned lane) -> int { return std::min(lane, count); };
    bytes = builder.CreateShuffleVector(bytes, Constant::getNullValue(bytes->getType()),
                                        to_vector(map_range(seq(Gang::kWidestVector), source)));
  }
  if (isFull(flags)) return builder.getInt32(maskTrailingOnes<uint32_t>(count));
  return builder.CreateIntrinsic(Intrinsic::x86_sse2_pmovmskb_128, {}, bytes);
}

}  // namespace

Type* Lanes::vectorType(Type* scalar) const {
  return FixedVectorType::get(scalar->isPointerTy() ? builder.getInt64Ty() : scalar,
                              gang.vectorLanes());
}

Constant* Lanes::steps(Type* scalar, int64_t step, unsigned fromLane) const {
  SmallVector<Constant*> values;
  for (unsigned lane = 0; lane < gang.vectorLanes(); ++lane)
    values.push_back(ConstantInt::get(scalar, step * (fromLane + lane), /*IsSigned=*/true));
  return ConstantVector::get(values);
}

Vectors Lanes::of(Value* scalar) const {
  const Shape shape = shapes.of(scalar);
  if (!shape.isLinear) return vectors_.at(scalar);
  if (isa<UndefValue>(scalar) || calleeNameOf(scalar) == kLaneId)
    scalar = Constant::getNullValue(scalar->getType());
  if (scalar->getType()->isPointerTy())
    scalar = builder.Insert(new PtrToIntInst(scalar, builder.getInt64Ty()));
  Value* first = builder.CreateVectorSplat(gang.vectorLanes(), scalar);
  return each([&](unsigned i) {
    if (shape.isUniform()) return first;
    return builder.CreateAdd(first, steps(scalar->getType(), shape.stride, i * gang.vectorLanes()));
  });
}

Value* Lanes::linearAt(Value* scalar, Value* lane) const {
  const int64_t stride = shapes.of(scalar).stride;
  if (stride == 0) return scalar;
  const bool isAddress = scalar->getType()->isPointerTy();
  Type* type = isAddress ? builder.getInt64Ty() : scalar->getType();
  Value* offset = builder.CreateMul(builder.CreateZExtOrTrunc(lane, type),
                                    ConstantInt::get(type, stride, /*IsSigned=*/true));
  return isAddress ? builder.CreatePtrAdd(scalar, offset) : builder.CreateAdd(scalar, offset);
}

Vectors Lanes::each(function_ref<Value*(unsigned)> make) const {
  return to_vector<2>(map_range(seq(gang.vectors()), make));
}

Vectors Lanes::select(const Vectors& condition, const Vectors& ifTrue,
                      const Vectors& ifFalse) const {
  return each([&](unsigned i) {
    const auto* constant = dyn_cast<Constant>(condition[i]);
    if (constant && constant->isAllOnesValue()) return ifTrue[i];
    return builder.CreateSelect(condition[i], ifTrue[i], ifFalse[i]);
  });
}

Vectors Lanes::narrowMask(const Vectors& mask, const Vectors& condition) const {
  return select(mask, condition, of(builder.getFalse()));
}

Value* Lanes::any(ArrayRef<Value*> flags) const {
  return builder.CreateIsNotNull(bitsOfVector(builder, builder.CreateOr(flags)));
}

Value* Lanes::bitsOf(ArrayRef<Value*> flags) const {
  Value* bits = bitsOfVector(builder, flags.back());
  for (Value* vector : reverse(flags.drop_back()))
    bits = builder.CreateOr(builder.CreateShl(bits, gang.vectorLanes()),
                            bitsOfVector(builder, vector));
  return bits;
}

Value* Lanes::extract(const Vectors& vectors, Value* lane, Type* type) const {
  Value* vector = vectors.front();
  if (vectors.size() > 1) {
    Value* isInFirst = builder.CreateICmpULT(lane, builder.getInt32(gang.vectorLanes()));
    vector = builder.CreateSelect(builder.CreateVectorSplat(gang.vectorLanes(), isInFirst), vector,
                                  vectors.back());
    lane = builder.CreateAnd(lane, gang.vectorLanes() - 1);
  }
  return builder.CreateBitOrPointerCast(builder.CreateExtractElement(vector, lane), type);
}

Value* Lanes::firstLaneOf(Value* bits) const {
  return builder.CreateBinaryIntrinsic(Intrinsic::cttz, bits, builder.getFalse());
}

// Drivers compile this pattern to one permute instruction, even with variable sources.
Value* Lanes::permute(Value* vector, Value* sources) const {
  Value* result = vector;
  for (const uint64_t lane : seq(gang.vectorLanes())) {
    result = builder.CreateInsertElement(
        result, builder.CreateExtractElement(vector, builder.CreateExtractElement(sources, lane)),
        lane);
  }
  return result;
}

Vectors Lanes::forEachActiveLane(Instruction& instruction, const Vectors& mask,
                                 function_ref<Value*(Instruction&)> make) const {
  Value* all = bitsOf(mask);
  RepeatUntil loop(builder);  // no block runs with an empty mask
  Value* remaining = loop.carry(all);
  Vectors earlier(instruction.use_empty() ? 0 : gang.vectors());
  for (Value*& vector : earlier)
    vector = loop.carry(Constant::getNullValue(vectorType(instruction.getType())));

  Value* lane = firstLaneOf(remaining);
  Instruction* copy = instruction.clone();
  for (Use& operand : copy->operands()) {
    operand.set(shapes.of(operand).isLinear ? linearAt(operand, lane)
                                            : extract(of(operand), lane, operand->getType()));
  }
  Value* result = make(*builder.Insert(copy));

  Vectors results;
  for (Value* vector : earlier) {
    const unsigned count = gang.vectorLanes();
    Value* isOwn = builder.CreateICmpEQ(builder.CreateVectorSplat(count, lane),
                                        steps(lane->getType(), 1, results.size() * count));
    Value* own = builder.CreateBitOrPointerCast(result, vector->getType()->getScalarType());
    results.push_back(builder.CreateSelect(isOwn, builder.CreateVectorSplat(count, own), vector));
  }
  SmallVector<Value*> next{
      builder.CreateAnd(remaining, builder.CreateSub(remaining, builder.getInt32(1)))};
  append_range(next, results);
  BasicBlock* body = builder.GetInsertBlock();
  loop.end(builder.CreateIsNull(next.front()), next);
  body->getTerminator()->setMetadata(kLaneLoopMetadata, MDNode::get(body->getContext(), {}));
  return results;
}

Value* emitChoice(IRBuilderBase& builder, Value* condition, function_ref<Value*()> usual,
                  function_ref<Value*()> unusual) {
  if (condition == builder.getTrue()) return usual();
  Instruction* next = &*builder.GetInsertPoint();
  Instruction *usualEnd = nullptr, *unusualEnd = nullptr;
  SplitBlockAndInsertIfThenElse(condition, next, &usualEnd, &unusualEnd);
  builder.SetInsertPoint(usualEnd);
  Value* usualValue = usual();
  builder.SetInsertPoint(unusualEnd);
  Value* unusualValue = unusual();
  builder.SetInsertPoint(next);
  if (!usualValue) return nullptr;
  PHINode* value = builder.CreatePHI(usualValue->getType(), 2);
  value->addIncoming(usualValue, usualEnd->getParent());
  value->addIncoming(unusualValue, unusualEnd->getParent());
  return value;
}

}  // namespace chip::passes
