// A driver gives each core a range of blocks. Where each block waits for the one before, as in a
// decoupled look-back scan, only one core would then work. So blocks of a kernel that waits draw
// their numbers from a counter, and start in order as on a GPU. The last one resets the counter.
//
//   %x = call @WorkgroupId(0)   =>   %ticket = call @AtomicIAdd(%counter, 1)
//                                    %x = urem %ticket, @NumWorkgroups(0)
#include "common/atomics.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void startBlocksInOrder(Module& module) {
  Function* kernel = kernelsOf(module).front();
  Type* number = Type::getInt64Ty(module.getContext());
  Value* address = appendParameter(kernel, number);
  std::vector<CallInst*> reads = allOf<CallInst>(*kernel);
  erase_if(reads, [](CallInst* call) { return spirvNameOf(call) != "BuiltInWorkgroupId"; });
  if (reads.empty()) return;

  IRBuilder<> builder = builderAtStart(*kernel);
  Value* counter = builder.CreateIntToPtr(address, builder.getPtrTy(kGlobal));
  const auto add = [&](Value* step) {
    return emitAtomic(builder, "AtomicIAdd", number, counter, Scope::Device, step);
  };
  Value* ticket = add(builder.getInt64(1));
  Value *rest = ticket, *blocks = builder.getInt64(1);
  std::array<Value*, 3> indices;
  for (const auto [axis, index] : enumerate(indices)) {
    Value* size = callSpirv(builder, "BuiltInNumWorkgroups", number, builder.getInt32(axis));
    index = builder.CreateURem(rest, size);
    rest = builder.CreateUDiv(rest, size);
    blocks = builder.CreateMul(blocks, size);
  }
  Value* isLast = builder.CreateICmpEQ(builder.CreateAdd(ticket, builder.getInt64(1)), blocks);
  add(builder.CreateSelect(isLast, builder.CreateNeg(blocks), builder.getInt64(0)));
  for (CallInst* read : reads)
    replaceAndErase(read, indices[cast<ConstantInt>(read->getArgOperand(0))->getZExtValue()]);
}

const RegisterPass kPass("chip-start-blocks-in-order", startBlocksInOrder);

}  // namespace
}  // namespace chip::passes
