// Shared memory for chip-jit's own use.
#pragma once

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

// Counts the steps that a whole block takes together. Two buffers used in turn need one barrier a
// step: a thread cannot come back to one before all have passed the barrier that follows its use.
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

}  // namespace chip::passes
