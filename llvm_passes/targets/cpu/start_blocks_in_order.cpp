// A driver gives each core a range of blocks. Where each block waits for the one before, as in a
// decoupled look-back scan, only one core would then work. So blocks of a kernel that waits draw
// their numbers from a counter, and start in order as on a GPU. The last one resets the counter.
//
//   %x = call @WorkgroupId(0)   =>   %ticket = call @AtomicIAdd(%counter, 1)
//                                    %x = urem %ticket, @NumWorkgroups(0)
#include "common/pass.h"
#include "targets/cpu/draw_groups.h"

namespace chip::passes {
namespace {

Value* drawInOrder(IRBuilderBase& builder, Value* counters, Value* groups) {
  Value* counter =
      builder.CreatePtrAdd(counters, builder.getInt64(offsetof(code::BlockCounters, finished)));
  Value* ticket = onCounter(builder, "AtomicIAdd", counter, builder.getInt64(1));
  Value* isLast = builder.CreateICmpEQ(builder.CreateAdd(ticket, builder.getInt64(1)), groups);
  onCounter(builder, "AtomicIAdd", counter,
            builder.CreateSelect(isLast, builder.CreateNeg(groups), builder.getInt64(0)));
  return ticket;
}

void startBlocksInOrder(Module& module) { drawGroups(module, drawInOrder); }

const RegisterPass kPass("chip-start-blocks-in-order", startBlocksInOrder);

}  // namespace
}  // namespace chip::passes
