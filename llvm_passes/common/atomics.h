// Atomics, as LLVM's instructions with a scope and as SPIR-V's operations.
#pragma once

#include "common/built_ins.h"

namespace chip::passes {

SyncScope::ID syncScopeOf(LLVMContext& context, Scope scope);
Scope scopeOf(const Instruction& atomic);
// Of a call to one of SPIR-V's atomic operations.
Scope scopeOfCall(const CallInst& atomic);

// The SPIR-V operation for an atomicrmw, and the reverse. Empty, or BAD_BINOP, if there is none.
StringRef spirvOperationFor(AtomicRMWInst::BinOp operation);
AtomicRMWInst::BinOp operationNamed(StringRef spirvName);

// A relaxed operation, such as "AtomicIAdd", on a value of the given type.
Value* emitAtomic(IRBuilderBase& builder, StringRef name, Type* type, Value* address, Scope scope,
                  ArrayRef<Value*> operands);

// Replaces a value of one to eight bytes by update(old) in a compare-and-swap loop, and gives the
// old one. It splits the builder's block.
Value* emitAtomicUpdate(IRBuilderBase& builder, Type* type, Value* address, Scope scope,
                        function_ref<Value*(Value*)> update);
// Replaces an atomic call by such a loop.
void replaceByUpdate(CallInst& atomic, function_ref<Value*(IRBuilderBase&, Value* old)> update);

// atomicInc and atomicDec, which SPIR-V lacks. The portable module has them as imports, with the
// operands of SPIR-V's atomics. The operation is UIncWrap or UDecWrap, on 32 bits.
Value* callWrappingCount(IRBuilderBase& builder, AtomicRMWInst::BinOp operation, Value* address,
                         Scope scope, Value* most);
AtomicRMWInst::BinOp wrappingOperationOf(const CallInst& count);

}  // namespace chip::passes
