// Places the warp barriers of compile/mark_lockstep.cpp again, for the block's real shape. Most
// were needed only for some other shape, and each in divergent code costs a vote.
//
//   tile[y][x] = a;               tile[y][x] = a;
//   sync_warp(0);            =>   b = tile[y + 1][x];    // in blocks that are 32 wide
//   b = tile[y + 1][x];
#include "analysis/lockstep.h"
#include "analysis/thread_table.h"
#include "common/built_ins.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

constexpr unsigned kMostInstructions = 3000;

void refineLockstep(Module& module, const Job& job) {
  Function& kernel = *kernelsOf(module).front();
  if (kernel.getInstructionCount() > kMostInstructions) return;
  std::vector<CallInst*> barriers = allOf<CallInst>(kernel);
  erase_if(barriers, [](const CallInst* call) { return !isMasklessWarpBarrier(call); });
  ThreadTable threads(kernel, job.target.facts.block);
  const std::vector<Instruction*> exchanges = unfencedExchangesOf(kernel, &threads);
  if (exchanges.size() >= barriers.size()) return;
  for (CallInst* barrier : barriers) barrier->eraseFromParent();
  fenceWarpBefore(exchanges);
}

const RegisterPass kPass("chip-refine-lockstep", refineLockstep);

}  // namespace
}  // namespace chip::passes
