// For a device that has no atomics on the host's memory. An atomic access to one of the launch's
// ranges of pinned memory becomes a plain one, under a lock in device memory.
//
//   old = AtomicIAdd(p, x)   =>   if (isPinned(p)) { lock(); old = *p; *p = old + x; unlock(); }
//                                 else old = AtomicIAdd(p, x);
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "common/atomics.h"
#include "common/calls.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "common/repeat_until.h"

namespace chip::passes {
namespace {

// Gives the old value, or null for a store.
Value* accessPlainly(IRBuilderBase& builder, CallInst& atomic) {
  const StringRef name = spirvNameOf(&atomic);
  Value* address = atomic.getArgOperand(0);
  const auto store = [&](Value* value) {
    builder.CreateStore(value, address, /*isVolatile=*/true);
  };
  if (name == "AtomicStore") return store(atomic.getArgOperand(3)), nullptr;
  Value* old = builder.CreateLoad(atomic.getType(), address, /*isVolatile=*/true);
  if (name == "AtomicCompareExchange") {
    Value* matches = builder.CreateICmpEQ(old, atomic.getArgOperand(5));
    Instruction* after = &*builder.GetInsertPoint();
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(matches, after, false));
    store(atomic.getArgOperand(4));
    builder.SetInsertPoint(after);
  } else if (name != "AtomicLoad") {
    store(buildAtomicRMWValue(operationNamed(name), builder, old, atomic.getArgOperand(3)));
  }
  return old;
}

// The holder releases the lock inside the loop, as lanes in lockstep need. Neither way to the exit
// test has a constant, so no optimiser can make a loop of the failed attempts alone.
Value* accessUnderLock(IRBuilderBase& builder, CallInst& atomic, Value* lock) {
  const auto exchange = [&](uint32_t value) {
    return emitAtomic(builder, "AtomicExchange", builder.getInt32Ty(), lock, Scope::Device,
                      builder.getInt32(value));
  };
  RepeatUntil loop(builder);
  Value* seen = exchange(1);
  Value* zero = builder.CreateLShr(seen, 1);
  BasicBlock* attempt = builder.GetInsertBlock();
  BasicBlock* held = BasicBlock::Create(builder.getContext(), "", attempt->getParent());
  BasicBlock* join = BasicBlock::Create(builder.getContext(), "", attempt->getParent());
  builder.CreateCondBr(builder.CreateIsNull(seen), held, join);

  builder.SetInsertPoint(BranchInst::Create(join, held));
  emitFence(builder, Scope::System);
  Value* old = accessPlainly(builder, atomic);
  emitFence(builder, Scope::System);
  Value* one = exchange(0);
  BasicBlock* released = builder.GetInsertBlock();

  builder.SetInsertPoint(join);
  const auto merge = [&](Value* ifHeld, Value* otherwise) {
    PHINode* merged = builder.CreatePHI(ifHeld->getType(), 2);
    merged->addIncoming(ifHeld, released);
    merged->addIncoming(otherwise, attempt);
    return merged;
  };
  if (old) old = merge(old, Constant::getNullValue(old->getType()));
  loop.end(builder.CreateIsNotNull(merge(one, zero)), {});
  return old;
}

// `parameters` stand in for the lock, and then for the start and size of each range.
void guard(CallInst& atomic, ArrayRef<StandIn> parameters) {
  IRBuilder<> builder(&atomic);
  Value* address = builder.CreatePtrToInt(atomic.getArgOperand(0), builder.getInt64Ty());
  Value* isPinned = builder.getFalse();
  for (size_t start = 1; start < parameters.size(); start += 2) {
    Value* offset = builder.CreateSub(address, parameters[start].get());
    isPinned =
        builder.CreateOr(builder.CreateICmpULT(offset, parameters[start + 1].get()), isPinned);
  }
  Instruction *endIfPinned = nullptr, *endOtherwise = nullptr;
  SplitBlockAndInsertIfThenElse(isPinned, &atomic, &endIfPinned, &endOtherwise);
  BasicBlock* after = atomic.getParent();
  atomic.moveBefore(*endOtherwise->getParent(), endOtherwise->getIterator());

  builder.SetInsertPoint(endIfPinned);
  Value* old = spirvNameOf(&atomic) == "AtomicLoad"
                   ? accessPlainly(builder, atomic)
                   : accessUnderLock(builder, atomic, parameters[0].get());
  if (!old) return;
  PHINode* result = IRBuilder<>(after, after->begin()).CreatePHI(old->getType(), 2);
  atomic.replaceAllUsesWith(result);
  result->addIncoming(old, endIfPinned->getParent());
  result->addIncoming(&atomic, atomic.getParent());
}

void lockPinnedAtomics(Module& module, const Job& job) {
  LLVMContext& context = module.getContext();
  std::vector<StandIn> parameters;
  parameters.emplace_back(PointerType::get(context, kGlobal));
  for (uint32_t i = 0; i < 2 * job.target.pinnedRanges; ++i)
    parameters.emplace_back(Type::getInt64Ty(context));
  for (CallInst* call : allOf<CallInst>(module)) {
    if (isAtomicCall(call) && addressSpaceOf(call->getArgOperand(0)) != kShared)
      guard(*call, parameters);
  }
  for (const StandIn& parameter : parameters) {
    for (Function* kernel : kernelsOf(module)) appendParameter(kernel, parameter->getType());
    supplyFromKernels(*parameter,
                      [](Function* kernel) { return kernel->getArg(kernel->arg_size() - 1); });
  }
}

const RegisterPass kPass("chip-lock-pinned-atomics", lockPinnedAtomics);

}  // namespace
}  // namespace chip::passes
