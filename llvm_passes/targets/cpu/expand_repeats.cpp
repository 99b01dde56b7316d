// Makes the loops round the loop over gangs, which earlier stages have asked for.
//
//   %row = call @__chip_repeat(i32 16)   =>   for (%row = 0; %row < 16; ++%row)
//   <the rest of the kernel>                    <the rest of the kernel>
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

void expand(CallInst& repeat) {
  Function& kernel = *repeat.getFunction();
  BasicBlock* before = repeat.getParent();
  BasicBlock* header = before->splitBasicBlock(&repeat);
  IRBuilder<> builder(&repeat);
  PHINode* index = builder.CreatePHI(repeat.getType(), 2);
  index->addIncoming(builder.getInt32(0), before);

  // The loop over gangs has left one return.
  ReturnInst* end = allOf<ReturnInst>(kernel).front();
  BasicBlock* latch = end->getParent();
  BasicBlock* exit = latch->splitBasicBlock(end);
  latch->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(latch);
  Value* next = builder.CreateNUWAdd(index, builder.getInt32(1));
  builder.CreateCondBr(builder.CreateICmpULT(next, repeat.getArgOperand(0)), header, exit);
  index->addIncoming(next, latch);
  replaceAndErase(&repeat, index);
}

void expandRepeats(Module& module) {
  std::vector<CallInst*> repeats = callsTo(module, kRepeat);
  // All are in the entry block, and the last is the innermost.
  sort(repeats, [](const CallInst* one, const CallInst* other) { return other->comesBefore(one); });
  for (CallInst* repeat : repeats) expand(*repeat);
}

const RegisterPass kPass("chip-expand-repeats", expandRepeats);

}  // namespace
}  // namespace chip::passes
