// Arithmetic, calls and atomics for a whole gang.
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "common/atomics.h"
#include "targets/cpu/lanes.h"

namespace chip::passes {
namespace {

// The built-ins that are exact, or whose vector forms the accuracy tests cover.
constexpr StringLiteral kVectorFunctions[] = {
    "BitCount", "popcount", "clz",   "ctz",   "u_mul_hi", "s_mul_hi", "fabs", "copysign", "floor",
    "ceil",     "trunc",    "round", "rint",  "fmin",     "fmax",     "fma",  "sqrt",     "rsqrt",
    "cbrt",     "divide",   "recip", "hypot", "pow",      "powr",     "exp",  "exp2",     "exp10",
    "expm1",    "log",      "log2",  "log10", "log1p",    "sin",      "cos",  "tan",      "sinpi",
    "cospi",    "asin",     "acos",  "atan",  "atan2",    "sinh",     "cosh", "tanh",     "asinh",
    "acosh",    "atanh",    "erf",   "erfc"};

// Vector units do not divide integers, but doubles give the exact quotient of 32-bit ones.
Value* divideAsDoubles(IRBuilderBase& builder, unsigned opcode, Value* left, Value* right) {
  const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  Type* type = left->getType();
  const auto real = [&](Value* number) {
    return builder.CreateCast(isSigned ? Instruction::SIToFP : Instruction::UIToFP, number,
                              type->getWithNewType(builder.getDoubleTy()));
  };
  Value* quotient = builder.CreateCast(isSigned ? Instruction::FPToSI : Instruction::FPToUI,
                                       builder.CreateFDiv(real(left), real(right)), type);
  if (opcode == Instruction::SDiv || opcode == Instruction::UDiv) return quotient;
  return builder.CreateSub(left, builder.CreateMul(quotient, right));
}

Value* divide(IRBuilderBase& builder, BinaryOperator& division, Value* left, Value* right,
              Value* mask) {
  if (isa<Constant>(division.getOperand(1)))
    return builder.CreateBinOp(division.getOpcode(), left, right);
  right = builder.CreateSelect(mask, right, ConstantInt::get(right->getType(), 1));
  if (division.getType()->getIntegerBitWidth() > 32)
    return builder.CreateBinOp(division.getOpcode(), left, right);
  return divideAsDoubles(builder, division.getOpcode(), left, right);
}

Value* convert(IRBuilderBase& builder, CastInst& cast, Value* value, Type* type) {
  if (cast.getSrcTy()->isPointerTy() || cast.getDestTy()->isPointerTy())
    return builder.CreateZExtOrTrunc(value, type);
  return builder.CreateCast(cast.getOpcode(), value, type);
}

bool takesVectors(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (!call) {
    return isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst, GetElementPtrInst,
               FreezeInst>(instruction);
  }
  StringRef name = spirvNameOf(call);
  if (!name.consume_front(kNativeMathPrefix)) name.consume_front("ocl_");
  return is_contained(kVectorFunctions, name);
}

// If one lane has a huge angle, PoCL 7 gets the other lanes wrong. So huge angles get a separate
// call.
Value* withHugeAnglesApart(const Lanes& lanes, StringRef name, Value* angles, Value* mask) {
  IRBuilderBase& builder = lanes.builder;
  Type* type = angles->getType();
  Value* zero = Constant::getNullValue(type);
  angles = builder.CreateSelect(mask, angles, zero);
  Value* isHuge = builder.CreateFCmpUGE(callSpirv(builder, "ocl_fabs", type, angles),
                                        ConstantFP::get(type, 0x1p23));
  Value* small = callSpirv(builder, name, type, builder.CreateSelect(isHuge, zero, angles));
  return emitChoice(
      builder, builder.CreateNot(lanes.any(isHuge)), [&] { return small; },
      [&] { return builder.CreateSelect(isHuge, callSpirv(builder, name, type, angles), small); });
}

Value* callOnVectors(const Lanes& lanes, Instruction& call, ArrayRef<Value*> operands,
                     Value* mask) {
  const StringRef name = spirvNameOf(&call);
  if (call.getType()->isFloatTy() &&
      (name.ends_with("_sin") || name.ends_with("_cos") || name.ends_with("_tan")))
    return withHugeAnglesApart(lanes, name, operands[0], mask);
  return callSpirv(lanes.builder, name, lanes.vectorType(call.getType()), operands);
}

Value* onVectors(const Lanes& lanes, Instruction& instruction, ArrayRef<Value*> operands,
                 Value* mask) {
  IRBuilderBase& builder = lanes.builder;
  Type* type = lanes.vectorType(instruction.getType());
  if (isa<CallInst>(instruction)) return callOnVectors(lanes, instruction, operands, mask);
  if (auto* cast = dyn_cast<CastInst>(&instruction))
    return convert(builder, *cast, operands[0], type);
  if (auto* comparison = dyn_cast<CmpInst>(&instruction))
    return builder.CreateCmp(comparison->getPredicate(), operands[0], operands[1]);
  if (isa<SelectInst>(instruction))
    return builder.CreateSelect(operands[0], operands[1], operands[2]);
  if (isa<GetElementPtrInst>(instruction)) return builder.CreateAdd(operands[0], operands[1]);
  if (isa<FreezeInst>(instruction)) return operands[0];
  if (instruction.isIntDivRem())
    return divide(builder, cast<BinaryOperator>(instruction), operands[0], operands[1], mask);
  return builder.CreateNAryOp(instruction.getOpcode(), operands);
}

// An atomic on shared memory becomes a plain load and store, since only this work-item can reach
// it.
Value* withoutAtomicity(IRBuilderBase& builder, Instruction& atomic) {
  const StringRef name = spirvNameOf(&atomic);
  const AtomicRMWInst::BinOp operation = operationNamed(name);
  const bool swaps = name == "AtomicCompareExchange";
  if (operation == AtomicRMWInst::BAD_BINOP && !swaps) return &atomic;
  Value* address = atomic.getOperand(0);
  if (addressSpaceOf(address) != kShared) return &atomic;
  Value* old = builder.CreateLoad(atomic.getType(), address);
  builder.CreateStore(swaps ? builder.CreateSelect(builder.CreateICmpEQ(old, atomic.getOperand(5)),
                                                   atomic.getOperand(4), old)
                            : buildAtomicRMWValue(operation, builder, old, atomic.getOperand(3)),
                      address);
  atomic.eraseFromParent();
  return old;
}

}  // namespace

bool roundsByWidth(const Instruction& instruction) {
  return isInexactMath(&instruction) && takesVectors(instruction);
}

Value* computeInVector(const Lanes& lanes, CallInst& uniformCall) {
  const auto operands = to_vector(
      map_range(uniformCall.args(), [&](Value* operand) { return lanes.of(operand)[0]; }));
  Value* all = ConstantInt::getTrue(lanes.vectorType(lanes.builder.getInt1Ty()));
  return lanes.builder.CreateExtractElement(callOnVectors(lanes, uniformCall, operands, all),
                                            uint64_t{0});
}

Vectors widenOperation(const Lanes& lanes, Instruction& instruction, const Vectors& mask) {
  if (!takesVectors(instruction)) {
    return lanes.forEachActiveLane(instruction, mask, [&](Instruction& copy) {
      return withoutAtomicity(lanes.builder, copy);
    });
  }
  SmallVector<Vectors> operands;
  auto* call = dyn_cast<CallInst>(&instruction);
  for (Value* operand : call ? call->args() : instruction.operands())
    operands.push_back(lanes.of(operand));
  return lanes.each([&](unsigned i) {
    const auto own = to_vector(map_range(operands, [&](const Vectors& all) { return all[i]; }));
    return onVectors(lanes, instruction, own, mask[i]);
  });
}

}  // namespace chip::passes
