#pragma once

#include "common/ir.h"

namespace chip::passes {

// Writes a do-while loop in the middle of the builder's block, and moves the builder into it.
class RepeatUntil {
 public:
  explicit RepeatUntil(IRBuilderBase& builder)
      : builder_(builder), before_(builder.GetInsertBlock()) {
    const auto newBlock = [&] {
      return BasicBlock::Create(builder.getContext(), "", before_->getParent(),
                                before_->getNextNode());
    };
    after_ = newBlock();
    start_ = newBlock();
    after_->splice(after_->begin(), before_, builder.GetInsertPoint(), before_->end());
    after_->replaceSuccessorsPhiUsesWith(before_, after_);
    BranchInst::Create(start_, before_);
    builder.SetInsertPoint(start_);
  }

  // A variable of the loop. All are made before its body.
  Value* carry(Value* first) {
    variables_.push_back(builder_.CreatePHI(first->getType(), 2));
    variables_.back()->addIncoming(first, before_);
    return variables_.back();
  }

  // Takes each variable's next value, in order, and moves the builder past the loop.
  void end(Value* isDone, ArrayRef<Value*> next) {
    for (const auto [variable, value] : zip_equal(variables_, next))
      variable->addIncoming(value, builder_.GetInsertBlock());
    builder_.CreateCondBr(isDone, after_, start_);
    builder_.SetInsertPoint(after_, after_->begin());
  }

 private:
  IRBuilderBase& builder_;
  BasicBlock* before_;
  BasicBlock* start_ = nullptr;
  BasicBlock* after_ = nullptr;
  SmallVector<PHINode*> variables_;
};

}  // namespace chip::passes
