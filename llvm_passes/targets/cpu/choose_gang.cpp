// Decides how many threads run together as SIMD lanes, and records that for the later stages.
//
//   define spir_kernel void @k()   =>   define spir_kernel void @k() "chip-gang"="16,1,64"
#include "analysis/releases.h"
#include "common/built_ins.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

bool letsOthersRun(const Value* instruction) {
  return isBarrier(instruction) || isYield(instruction);
}

void chooseGang(Module& module, const Job& job) {
  const code::BlockClass& blocks = job.target.blocks;
  for (Function* kernel : kernelsOf(module)) {
    Gang gang{.lanes = blocks.inWarps ? kWarpSize : blocks.widthFactor};
    // A lane that spins would stop the lane that it waits for. Warps have chip-schedule-lanes.
    if (!blocks.inWarps && mayWaitForOwnWarp(*kernel, warpShapeOf(*kernel, job))) gang.lanes = 1;
    gang.fitsRows = blocks.widthFactor >= gang.lanes;
    if (any_of(allOf(*kernel), letsOthersRun)) gang.resident = blocks.maxThreads / gang.lanes;
    setGang(*kernel, gang);
  }
}

const RegisterPass kPass("chip-choose-gang", chooseGang);

}  // namespace
}  // namespace chip::passes
