// Moves large private variables, which would overflow the driver's stack, to a slot of the launch's
// scratch memory. The block holds the slot while it runs; core/kernels/scratch.h gives the layout.
//
//   %a = alloca [65536 x i8]   =>   %slot = <lock a free slot of %scratch>
//                                   %a = getelementptr i8, ptr %slot, i64 0
#include "common/atomics.h"
#include "common/calls.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "common/repeat_until.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

// Small variables are fastest on the stack, and the slot has no room for spills.
constexpr uint64_t kLargestOnStack = 8 << 10;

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

// Gives the address of the slot, which the kernel holds from here until it returns.
Value* holdSlot(IRBuilderBase& builder, Value* scratch, uint64_t slotBytes) {
  Value* slot = takeSlot(builder, scratch);
  for (ReturnInst* end : allOf<ReturnInst>(*builder.GetInsertBlock()->getParent())) {
    IRBuilder<> atEnd(end);
    emitFence(atEnd, Scope::Device);
    emitAtomic(atEnd, "AtomicStore", atEnd.getInt32Ty(), wordAt(atEnd, scratch, slot),
               Scope::Device, atEnd.getInt32(0));
  }
  Value* offset =
      builder.CreateMul(builder.CreateZExt(slot, scratch->getType()), builder.getInt64(slotBytes));
  return builder.CreateIntToPtr(builder.CreateAdd(scratch, offset), builder.getPtrTy());
}

// Gives the offset at which the frame ends.
uint64_t moveFrame(IRBuilderBase& builder, Value* slot, uint64_t offset, uint64_t slotBytes) {
  Function& function = *builder.GetInsertBlock()->getParent();
  for (AllocaInst* variable : allOf<AllocaInst>(function)) {
    const uint64_t bytes = *variable->getAllocationSize(function.getDataLayout());
    const uint64_t start = alignTo(offset, variable->getAlign());
    if (bytes <= kLargestOnStack || variable->hasMetadata(kSpillsMetadata) ||
        start + bytes > slotBytes)
      continue;
    replaceAndErase(variable, builder.CreatePtrAdd(slot, builder.getInt64(start)));
    offset = start + bytes;
  }
  return offset;
}

void moveToScratch(Module& module, const Job& job) {
  const uint64_t slotBytes = job.target.blocks.scratchBytes;
  Function* kernel = kernelsOf(module).front();
  Value* scratch = appendParameter(kernel, Type::getInt64Ty(module.getContext()));
  IRBuilder<> inKernel = builderAtStart(*kernel);
  Value* slot = holdSlot(inKernel, scratch, slotBytes);

  // As on a stack, a function's frame follows those of all its callers.
  const StandIn slotInCallees(slot->getType());
  DenseMap<Function*, uint64_t> frameEnds;
  const std::vector<Function*> functions = calleesFirst(module);
  for (Function* function : reverse(functions)) {
    uint64_t start = 0;
    for (CallInst* call : callsTo(*function))
      start = std::max(start, frameEnds.at(call->getFunction()));
    IRBuilder<> inCallee = builderAtStart(*function);
    frameEnds[function] = function == kernel
                              ? moveFrame(inKernel, slot, start, slotBytes)
                              : moveFrame(inCallee, slotInCallees.get(), start, slotBytes);
  }
  supplyFromKernels(*slotInCallees, [&](Function*) { return slot; });
}

const RegisterPass kPass("chip-move-to-scratch", moveToScratch);

}  // namespace
}  // namespace chip::passes
