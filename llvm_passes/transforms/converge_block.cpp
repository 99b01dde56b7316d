// OpenCL demands that every thread of a block reaches each barrier, and emulated warp operations
// contain barriers. HIP programs return early and branch round both, so the block walks together.
#include "common/built_ins.h"
#include "common/pass.h"
#include "transforms/linearise.h"
#include "transforms/shared_memory.h"

namespace chip::passes {
namespace {

class WholeBlock : public Group {
 public:
  WholeBlock(Function& kernel, bool includesWarps)
      : kernel_(kernel), includesWarps_(includesWarps) {}

  bool needsConvergence(const Value* instruction) const override {
    return isCollective(instruction);
  }

  bool isCollective(const Value* instruction) const override {
    return isBarrier(instruction) || (includesWarps_ && isWarpOperation(instruction));
  }

  // A thread off the path offers zero, as an idle lane does on AMD's hardware.
  void predicate(CallInst& collective, Value* isOnPath) override {
    if (collective.getType()->isVoidTy()) return;
    IRBuilder<> builder(&collective);
    collective.setArgOperand(
        1, builder.CreateSelect(isOnPath, collective.getArgOperand(1), builder.getInt32(0)));
  }

  // Threads write the step's number, so nothing needs clearing. A stale match only sends the block
  // round once more, with no thread on the path.
  Value* any(IRBuilderBase& builder, Value* flag) override {
    if (!votes_) {
      votes_ = addSharedArray(*kernel_.getParent(), "votes", 2);
      steps_.emplace(kernel_);
    }
    Value* step = steps_->next(builder);
    Value* vote =
        builder.CreateInBoundsGEP(builder.getInt32Ty(), votes_, builder.CreateAnd(step, 1));
    auto* votes = BasicBlock::Create(builder.getContext(), "", &kernel_);
    auto* counts = BasicBlock::Create(builder.getContext(), "", &kernel_);
    builder.CreateCondBr(flag, votes, counts);
    builder.SetInsertPoint(votes);
    builder.CreateStore(step, vote);
    builder.CreateBr(counts);
    builder.SetInsertPoint(counts);
    emitBarrier(builder);
    return builder.CreateICmpEQ(builder.CreateLoad(builder.getInt32Ty(), vote), step);
  }

 private:
  Function& kernel_;
  bool includesWarps_;
  GlobalVariable* votes_ = nullptr;
  std::optional<StepCounter> steps_;
};

void converge(Module& module, bool includesWarps) {
  for (Function* kernel : kernelsOf(module)) {
    WholeBlock block(*kernel, includesWarps);
    linearise(*kernel, block);
  }
}

void convergeBarriers(Module& module) { converge(module, /*includesWarps=*/false); }

void convergeBarriersAndWarps(Module& module) { converge(module, /*includesWarps=*/true); }

const RegisterPass kConvergeBarriers("chip-converge-barriers", convergeBarriers);
const RegisterPass kConvergeBarriersAndWarps("chip-converge-barriers-and-warps",
                                             convergeBarriersAndWarps);

}  // namespace
}  // namespace chip::passes
