// For drivers without fp16: keeps halves as 16-bit integers, and computes in float. Float has
// enough digits that rounding twice gives the same sum, product and quotient as rounding once.
//
//   %s = fadd half %a, %b   =>   %s = toHalfBits(fadd float toFloat(i16 %a), toFloat(i16 %b))
#include "code/signature.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

constexpr unsigned kDroppedBits = 13;
constexpr uint32_t kRebias = (127 - 15) << 23;
constexpr uint32_t kFloatInfinity = 0x7f800000;
constexpr uint32_t kHalfInfinity = 0x7c00;
constexpr uint32_t kHalfNan = 0x7e00;
constexpr uint32_t kHalfNormal = 0x400;
constexpr uint32_t kHalfSign = 0x8000;

bool isHalf(const Value* value) { return value->getType()->isHalfTy(); }

bool usesHalves(const Instruction* instruction) {
  return isHalf(instruction) || any_of(instruction->operands(), isHalf);
}

// Rewrites one instruction. Halves remain only between pairs of casts, which then cancel.
class Emulation : IRBuilder<> {
 public:
  explicit Emulation(Instruction& instruction) : IRBuilder(&instruction), old_(instruction) {}

  void run() {
    if (isa<LoadInst, StoreInst, SelectInst, PHINode>(old_))
      moveBits();
    else if (!isa<BitCastInst>(old_))
      replaceAndErase(&old_, computed());
  }

 private:
  void moveBits() {
    auto* phi = dyn_cast<PHINode>(&old_);
    for (Use& operand : old_.operands()) {
      if (phi) SetInsertPoint(phi->getIncomingBlock(operand)->getTerminator());
      if (isHalf(operand)) operand.set(CreateBitCast(operand, getInt16Ty()));
    }
    if (!isHalf(&old_)) return;
    SetInsertPoint(*old_.getInsertionPointAfterDef());
    Instruction* half = Insert(new BitCastInst(PoisonValue::get(getInt16Ty()), getHalfTy()));
    old_.replaceAllUsesWith(half);
    old_.mutateType(getInt16Ty());
    half->setOperand(0, &old_);
  }

  Value* computed() {
    Value* first = old_.getOperand(0);
    switch (old_.getOpcode()) {
      case Instruction::FNeg:
        return fromBits(CreateXor(toBits(first), kHalfSign));
      case Instruction::FPExt:
        return CreateFPExt(widened(first), old_.getType());
      case Instruction::FPTrunc: {
        Value* nearest = CreateFPTrunc(first, getFloatTy());
        if (nearest == first) return narrowed(first);
        return narrowed(toOdd(nearest, CreateFSub(first, CreateFPExt(nearest, getDoubleTy()))));
      }
      case Instruction::Call:
        if (spirvNameOf(&old_) != "ocl_fma") refuse(old_, calleeNameOf(&old_) + " takes no halves");
        return narrowed(sumToOdd(CreateFMul(widened(first), widened(old_.getOperand(1))),
                                 widened(old_.getOperand(2))));
      default:
        return inFloat();
    }
  }

  Value* inFloat() {
    Instruction* copy = old_.clone();
    for (Use& operand : copy->operands())
      if (isHalf(operand)) operand.set(widened(operand));
    if (!isHalf(copy)) return Insert(copy);
    copy->mutateType(getFloatTy());
    return narrowed(Insert(copy));
  }

  // Rounds to odd: sets the last bit of an inexact float, so that the next rounding cannot take it
  // for a tie.
  Value* toOdd(Value* nearest, Value* error) {
    Value* zero = ConstantFP::getZero(error->getType());
    Value* bits = CreateBitCast(nearest, getInt32Ty());
    Value* overshot = CreateXor(CreateFCmpOLT(error, zero), CreateIsNeg(bits));
    Value* odd = CreateOr(CreateSelect(overshot, CreateSub(bits, getInt32(1)), bits), 1);
    return CreateBitCast(CreateSelect(CreateFCmpONE(error, zero), odd, bits), getFloatTy());
  }

  Value* sumToOdd(Value* a, Value* b) {
    Value* sum = CreateFAdd(a, b);
    Value* partOfB = CreateFSub(sum, a);
    Value* restOfA = CreateFSub(a, CreateFSub(sum, partOfB));
    return toOdd(sum, CreateFAdd(restOfA, CreateFSub(b, partOfB)));
  }

  Value* widened(Value* half) {
    Value* bits = toBits(half);
    Value* size = CreateAnd(bits, kHalfSign - 1);
    Value* rebias = CreateSelect(isBelow(size, kHalfInfinity), getInt32(kRebias),
                                 getInt32(kFloatInfinity - (kHalfInfinity << kDroppedBits)));
    Value* normal = CreateAdd(CreateShl(size, kDroppedBits), rebias);
    Value* tiny = CreateFMul(CreateSIToFP(size, getFloatTy()), number(0x1p-24));
    Value* result =
        CreateSelect(isBelow(size, kHalfNormal), CreateBitCast(tiny, getInt32Ty()), normal);
    return CreateBitCast(CreateOr(CreateShl(CreateAnd(bits, kHalfSign), 16), result), getFloatTy());
  }

  Value* narrowed(Value* value) {
    Value* bits = CreateBitCast(value, getInt32Ty());
    Value* size = CreateAnd(bits, INT32_MAX);
    // Rounds to nearest even: adds just under half a unit in the last place, plus one if that place
    // is odd.
    Value* nudge = CreateAdd(CreateAnd(CreateLShr(size, kDroppedBits), 1),
                             getInt32((1 << (kDroppedBits - 1)) - 1 - kRebias));
    Value* normal = CreateLShr(CreateAdd(size, nudge), kDroppedBits);
    // The last place of 0.5 is that of a subnormal half, so the addition rounds for us.
    Value* lifted = CreateFAdd(CreateBitCast(size, getFloatTy()), number(0.5));
    Value* tiny = CreateAnd(CreateBitCast(lifted, getInt32Ty()), kHalfSign - 1);
    Value* huge = CreateSelect(isBelow(size, kFloatInfinity + 1), getInt32(kHalfInfinity),
                               getInt32(kHalfNan));
    Value* result = CreateSelect(isBelow(size, asFloatBits(kHalfNormal)), tiny, normal);
    result = CreateSelect(isBelow(size, asFloatBits(kHalfInfinity)), result, huge);
    return fromBits(CreateOr(CreateAnd(CreateLShr(bits, 16), kHalfSign), result));
  }

  static uint32_t asFloatBits(uint32_t half) { return (half << kDroppedBits) + kRebias; }
  Value* isBelow(Value* bits, uint32_t limit) { return CreateICmpULT(bits, getInt32(limit)); }
  Value* number(double value) { return ConstantFP::get(getFloatTy(), value); }
  Value* toBits(Value* half) { return CreateZExt(CreateBitCast(half, getInt16Ty()), getInt32Ty()); }
  Value* fromBits(Value* bits) {
    return CreateBitCast(CreateTrunc(bits, getInt16Ty()), getHalfTy());
  }

  Instruction& old_;
};

User::op_range inputsOf(Instruction& operation) {
  auto* call = dyn_cast<CallInst>(&operation);
  return call ? call->args() : operation.operands();
}

Type* asStored(Type* type) {
  return type->isHalfTy() ? Type::getInt16Ty(type->getContext()) : type;
}

// Gives the operation's copy in a new function, which takes and returns halves as their bits.
Instruction* copyToFunction(Instruction& operation) {
  const auto parameters = to_vector(
      map_range(inputsOf(operation), [](Value* input) { return asStored(input->getType()); }));
  Function* function =
      Function::Create(FunctionType::get(asStored(operation.getType()), parameters, false),
                       GlobalValue::InternalLinkage, "half_operation", operation.getModule());
  function->setCallingConv(CallingConv::SPIR_FUNC);
  function->addFnAttr(Attribute::NoInline);
  IRBuilder<> builder(BasicBlock::Create(operation.getContext(), "", function));
  Instruction* copy = operation.clone();
  for (auto [input, parameter] : zip(inputsOf(*copy), function->args()))
    input.set(builder.CreateBitCast(&parameter, input->getType()));
  builder.CreateRet(builder.CreateBitCast(builder.Insert(copy), function->getReturnType()));
  return copy;
}

// An operation becomes up to 90 instructions, so a driver would take minutes over thousands.
void shareOperationsIfMany(Module& module) {
  constexpr size_t kMostInline = 200;
  std::vector<Instruction*> operations = allOf(module);
  erase_if(operations, [](const Instruction* instruction) {
    return !usesHalves(instruction) ||
           isa<LoadInst, StoreInst, SelectInst, PHINode, BitCastInst, UnaryOperator>(instruction);
  });
  if (operations.size() <= kMostInline) return;
  SmallVector<Instruction*> shared;
  for (Instruction* operation : operations) {
    const auto* found = find_if(shared, [&](const Instruction* other) {
      return other->isSameOperationAs(operation) && calleeNameOf(other) == calleeNameOf(operation);
    });
    Instruction* copy =
        found != shared.end() ? *found : shared.emplace_back(copyToFunction(*operation));
    IRBuilder<> builder(operation);
    const auto arguments = to_vector(map_range(inputsOf(*operation), [&](Value* input) {
      return builder.CreateBitCast(input, asStored(input->getType()));
    }));
    replaceAndErase(operation,
                    builder.CreateBitCast(callDefinition(builder, *copy->getFunction(), arguments),
                                          operation->getType()));
  }
}

void emulateHalves(Module& module, const Job& job) {
  if (code::runsAsVectors(job.kernel, job.target)) shareOperationsIfMany(module);
  for (Instruction* instruction : allOf(module))
    if (usesHalves(instruction)) Emulation(*instruction).run();
  Analyses().run(module, "function(instsimplify,early-cse,dce),globaldce");
}

const RegisterPass kPass("chip-emulate-halves", emulateHalves);

}  // namespace
}  // namespace chip::passes
