#pragma once

#include "analysis/waits.h"
#include "common/built_ins.h"
#include "transforms/linearise.h"

namespace chip::passes {

// A warp in lockstep. All of it stops at a barrier or yield if any of its lanes does.
class WholeWarp : public Group {
 public:
  bool needsConvergence(const Value* instruction) const override {
    return isCollective(instruction);
  }

  bool isCollective(const Value* instruction) const override {
    return isBarrier(instruction) || isYield(instruction);
  }

  void predicate(CallInst& stop, Value* isOnPath) override {
    IRBuilder<> builder(&stop);
    stop.moveBefore(SplitBlockAndInsertIfThen(any(builder, isOnPath), &stop, false));
  }

  Value* any(IRBuilderBase& builder, Value* flag) override {
    return builder.CreateIsNotNull(ballot(builder, flag));
  }

 protected:
  static Value* ballot(IRBuilderBase& builder, Value* flag) {
    return callWarpOperation(
        builder, kBallot, {builder.getInt32(~0u), builder.CreateZExt(flag, builder.getInt32Ty())});
  }
};

}  // namespace chip::passes
