// Moves the threads' large variables from the stack to a slot of the launch's scratch memory, which
// the block holds while it runs. core/kernels/scratch.h gives the layout.
#include "common/atomics.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "common/repeat_until.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

constexpr uint64_t kSmallestMoved = 64 << 10;

Value* wordAt(IRBuilderBase& builder, Value* scratch, Value* index) {
  return builder.CreateGEP(builder.getInt32Ty(),
                           builder.CreateIntToPtr(scratch, builder.getPtrTy(kGlobal)), index);
}

// Tries each slot in turn, until one is free. Gives its number, from 1.
Value* takeSlot(IRBuilderBase& builder, Value* scratch) {
  Type* word = builder.getInt32Ty();
  Value* slots = builder.CreateLoad(word, wordAt(builder, scratch, builder.getInt32(0)));
  RepeatUntil loop(builder);
  Value* last = loop.carry(builder.getInt32(0));
  Value* slot = builder.CreateAdd(builder.CreateURem(last, slots), builder.getInt32(1));
  Value* wasTaken = emitAtomic(builder, "AtomicExchange", word, wordAt(builder, scratch, slot),
                               Scope::Device, builder.getInt32(1));
  loop.end(builder.CreateIsNull(wasTaken), slot);
  emitFence(builder, Scope::Device);
  return slot;
}

void moveVariablesOf(Function*& kernel, uint64_t slotBytes) {
  Value* scratch = appendParameter(kernel, Type::getInt64Ty(kernel->getContext()));
  IRBuilder<> builder = builderAtStart(*kernel);
  Value* slot = takeSlot(builder, scratch);
  Value* offset =
      builder.CreateMul(builder.CreateZExt(slot, scratch->getType()), builder.getInt64(slotBytes));
  Value* start = builder.CreateIntToPtr(builder.CreateAdd(scratch, offset), builder.getPtrTy());

  uint64_t used = 0;
  for (AllocaInst* variable : allOf<AllocaInst>(*kernel)) {
    const uint64_t bytes = *variable->getAllocationSize(kernel->getDataLayout());
    used = alignTo(used, variable->getAlign());
    if (bytes < kSmallestMoved || used + bytes > slotBytes) continue;
    replaceAndErase(variable, builder.CreatePtrAdd(start, builder.getInt64(used)));
    used += bytes;
  }

  for (ReturnInst* end : allOf<ReturnInst>(*kernel)) {
    builder.SetInsertPoint(end);
    emitFence(builder, Scope::Device);
    emitAtomic(builder, "AtomicStore", builder.getInt32Ty(), wordAt(builder, scratch, slot),
               Scope::Device, builder.getInt32(0));
  }
}

void moveToScratch(Module& module, const Job& job) {
  for (Function* kernel : kernelsOf(module))
    moveVariablesOf(kernel, job.target.blocks.scratchBytes);
}

const RegisterPass kPass("chip-move-to-scratch", moveToScratch);

}  // namespace
}  // namespace chip::passes
