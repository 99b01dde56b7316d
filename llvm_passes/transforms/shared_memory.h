// Shared memory for chip-jit's own use.
#pragma once

#include "common/built_ins.h"
#include "common/kernels.h"

namespace chip::passes {

inline GlobalVariable* addSharedArray(Module& module, StringRef name, unsigned words) {
  Type* type = ArrayType::get(Type::getInt32Ty(module.getContext()), words);
  auto* array =
      new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, UndefValue::get(type),
                         name, nullptr, GlobalValue::NotThreadLocal, kShared);
  array->setAlignment(Align(64));
  return array;
}

// Counts the steps that a whole block takes together, for double buffering. That needs only one
// barrier a step: no thread can reuse a buffer before all have passed the barrier after its last
// use.
class StepCounter {
 public:
  explicit StepCounter(Function& kernel)
      : count_(entryAlloca(kernel, Type::getInt32Ty(kernel.getContext()))) {
    IRBuilder<> builder = builderAtStart(kernel);
    builder.CreateStore(builder.getInt32(0), count_);
  }

  Value* next(IRBuilderBase& builder) const {
    Value* step =
        builder.CreateAdd(builder.CreateLoad(builder.getInt32Ty(), count_), builder.getInt32(1));
    builder.CreateStore(step, count_);
    return step;
  }

 private:
  AllocaInst* count_;
};

// Whether a flag is set in any thread of the block. It adds blocks, and one barrier.
class BlockVote {
 public:
  explicit BlockVote(Function& kernel)
      : votes_(addSharedArray(*kernel.getParent(), "votes", 2)), steps_(kernel) {}

  // Threads write the step's number, so nothing needs clearing. A stale match only costs one more
  // iteration, with no thread active.
  Value* any(IRBuilderBase& builder, Value* flag) const {
    Value* step = steps_.next(builder);
    Value* vote =
        builder.CreateInBoundsGEP(builder.getInt32Ty(), votes_, builder.CreateAnd(step, 1));
    auto* votes =
        BasicBlock::Create(builder.getContext(), "", builder.GetInsertBlock()->getParent());
    auto* counts =
        BasicBlock::Create(builder.getContext(), "", builder.GetInsertBlock()->getParent());
    builder.CreateCondBr(flag, votes, counts);
    builder.SetInsertPoint(votes);
    builder.CreateStore(step, vote);
    builder.CreateBr(counts);
    builder.SetInsertPoint(counts);
    emitBarrier(builder);
    return builder.CreateICmpEQ(builder.CreateLoad(builder.getInt32Ty(), vote), step);
  }

 private:
  GlobalVariable* votes_;
  StepCounter steps_;
};

}  // namespace chip::passes
