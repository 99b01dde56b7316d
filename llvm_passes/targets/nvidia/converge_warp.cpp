// On NVIDIA's GPUs, lanes that part need not meet again, and each warp operation must name its
// lanes. HIP's plain forms name none. So the warp walks together, and finds them by a ballot.
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "transforms/linearise.h"

namespace chip::passes {
namespace {

class WholeWarp : public Group {
 public:
  bool needsConvergence(const Value* instruction) const override {
    if (!isWarpOperation(instruction)) return false;
    const auto* mask = dyn_cast<ConstantInt>(cast<CallInst>(instruction)->getArgOperand(0));
    return mask && mask->isZero();
  }

  // A barrier waits for every lane of a warp that comes to it.
  bool isCollective(const Value* instruction) const override { return isBarrier(instruction); }

  void predicate(CallInst& barrier, Value* isOnPath) override {
    IRBuilder<> builder(&barrier);
    barrier.moveBefore(SplitBlockAndInsertIfThen(any(builder, isOnPath), &barrier, false));
  }

  bool needsMembers(const Value* instruction) const override {
    return isWarpOperation(instruction);
  }

  // A mask of the program's own may name lanes that are off the path and will not come.
  void tellMembers(IRBuilderBase& builder, BasicBlock& block, Value* isOnPath) override {
    Value* members = ballot(builder, isOnPath);
    for (Instruction& operation : block) {
      if (!isWarpOperation(&operation)) continue;
      operation.setOperand(
          0, needsConvergence(&operation)
                 ? members
                 : IRBuilder<>(&operation).CreateAnd(operation.getOperand(0), members));
    }
  }

  Value* any(IRBuilderBase& builder, Value* flag) override {
    return builder.CreateIsNotNull(ballot(builder, flag));
  }

 private:
  static Value* ballot(IRBuilderBase& builder, Value* flag) {
    return callWarpOperation(
        builder, kBallot, {builder.getInt32(~0u), builder.CreateZExt(flag, builder.getInt32Ty())});
  }
};

void convergeWarps(Module& module) {
  for (Function* kernel : kernelsOf(module)) {
    WholeWarp warp;
    linearise(*kernel, warp);
  }
}

const RegisterPass kPass("chip-converge-warps", convergeWarps);

}  // namespace
}  // namespace chip::passes
