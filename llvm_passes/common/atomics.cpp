#include "common/atomics.h"

#include "common/repeat_until.h"
#include "support/text.h"

namespace chip::passes {
namespace {

struct Operation {
  AtomicRMWInst::BinOp llvm;
  StringLiteral spirv;
};

constexpr Operation kOperations[] = {
    {AtomicRMWInst::Xchg, "AtomicExchange"}, {AtomicRMWInst::Add, "AtomicIAdd"},
    {AtomicRMWInst::And, "AtomicAnd"},       {AtomicRMWInst::Or, "AtomicOr"},
    {AtomicRMWInst::Xor, "AtomicXor"},       {AtomicRMWInst::Max, "AtomicSMax"},
    {AtomicRMWInst::Min, "AtomicSMin"},      {AtomicRMWInst::UMax, "AtomicUMax"},
    {AtomicRMWInst::UMin, "AtomicUMin"},     {AtomicRMWInst::FAdd, "AtomicFAddEXT"},
};

constexpr unsigned kRelaxed = 0;

}  // namespace

SyncScope::ID syncScopeOf(LLVMContext& context, Scope scope) {
  if (scope == Scope::System) return SyncScope::System;
  return context.getOrInsertSyncScopeID(scope == Scope::Device ? "device" : "block");
}

Scope scopeOf(const Instruction& atomic) {
  for (const Scope scope : {Scope::Device, Scope::Block})
    if (getAtomicSyncScopeID(&atomic) == syncScopeOf(atomic.getContext(), scope)) return scope;
  return Scope::System;
}

Scope scopeOfCall(const CallInst& atomic) {
  return static_cast<Scope>(cast<ConstantInt>(atomic.getArgOperand(1))->getZExtValue());
}

StringRef spirvOperationFor(AtomicRMWInst::BinOp operation) {
  const auto* found = std::ranges::find(kOperations, operation, &Operation::llvm);
  return found == std::end(kOperations) ? "" : StringRef(found->spirv);
}

AtomicRMWInst::BinOp operationNamed(StringRef spirvName) {
  const auto* found =
      find_if(kOperations, [&](const Operation& o) { return o.spirv == spirvName; });
  return found == std::end(kOperations) ? AtomicRMWInst::BAD_BINOP : found->llvm;
}

Value* emitAtomic(IRBuilderBase& builder, StringRef name, Type* type, Value* address, Scope scope,
                  ArrayRef<Value*> operands) {
  SmallVector<Value*> arguments{address, builder.getInt32(static_cast<unsigned>(scope)),
                                builder.getInt32(kRelaxed)};
  if (name == "AtomicCompareExchange") arguments.push_back(builder.getInt32(kRelaxed));
  append_range(arguments, operands);
  return callSpirv(builder, name, name == "AtomicStore" ? builder.getVoidTy() : type, arguments,
                   type);
}

Value* emitAtomicUpdate(IRBuilderBase& builder, Type* type, Value* address, Scope scope,
                        function_ref<Value*(Value*)> update) {
  const unsigned bits = type->getPrimitiveSizeInBits();
  IntegerType* part = builder.getIntNTy(bits);
  IntegerType* word = builder.getIntNTy(std::max(bits, 32u));
  Value* shift = ConstantInt::get(word, 0);
  if (part != word) {
    Value* byte = builder.CreateAnd(builder.CreatePtrToInt(address, builder.getInt64Ty()), 3);
    address = builder.CreatePtrAdd(address, builder.CreateNeg(byte));
    shift = builder.CreateShl(builder.CreateTrunc(byte, word), 3);
  }
  Value* first = emitAtomic(builder, "AtomicLoad", word, address, scope, {});

  RepeatUntil loop(builder);
  Value* expected = loop.carry(first);
  Value* oldBits = builder.CreateTrunc(builder.CreateLShr(expected, shift), part);
  Value* old = builder.CreateBitCast(oldBits, type);
  Value* changes = builder.CreateXor(oldBits, builder.CreateBitCast(update(old), part));
  Value* wanted =
      builder.CreateXor(expected, builder.CreateShl(builder.CreateZExt(changes, word), shift));
  Value* seen =
      emitAtomic(builder, "AtomicCompareExchange", word, address, scope, {wanted, expected});
  loop.end(builder.CreateICmpEQ(seen, expected), seen);
  return old;
}

void replaceByUpdate(CallInst& atomic, function_ref<Value*(IRBuilderBase&, Value* old)> update) {
  IRBuilder<> builder(&atomic);
  replaceAndErase(&atomic, emitAtomicUpdate(builder, atomic.getType(), atomic.getArgOperand(0),
                                            scopeOfCall(atomic),
                                            [&](Value* old) { return update(builder, old); }));
}

Value* callWrappingCount(IRBuilderBase& builder, AtomicRMWInst::BinOp operation, Value* address,
                         Scope scope, Value* most) {
  return callFunction(builder,
                      concat(kWrappingCountPrefix.str(), "_space", addressSpaceOf(address), "_v1"),
                      most->getType(),
                      {address, builder.getInt32(static_cast<unsigned>(scope)),
                       builder.getInt32(operation == AtomicRMWInst::UDecWrap), most});
}

AtomicRMWInst::BinOp wrappingOperationOf(const CallInst& count) {
  return cast<ConstantInt>(count.getArgOperand(2))->isOne() ? AtomicRMWInst::UDecWrap
                                                            : AtomicRMWInst::UIncWrap;
}

}  // namespace chip::passes
