// OpenCL requires every thread of a block to reach each barrier, and emulated warp operations
// contain barriers. HIP programs return early and branch around both, so this linearises the
// control flow for the whole block.
//
//   if (c) { a(); barrier(); b(); }   =>   if (c) a(); barrier(); if (c) b();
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

  // An inactive thread contributes zero, as an inactive lane does on AMD's hardware.
  void predicate(CallInst& collective, Value* isOnPath) override {
    if (collective.getType()->isVoidTy()) return;
    IRBuilder<> builder(&collective);
    collective.setArgOperand(
        1, builder.CreateSelect(isOnPath, collective.getArgOperand(1), builder.getInt32(0)));
  }

  Value* any(IRBuilderBase& builder, Value* flag) override {
    if (!vote_) vote_.emplace(kernel_);
    return vote_->any(builder, flag);
  }

 private:
  Function& kernel_;
  bool includesWarps_;
  std::optional<BlockVote> vote_;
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
