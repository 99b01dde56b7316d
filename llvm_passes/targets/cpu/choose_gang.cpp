// Decides how many threads run together as SIMD lanes, and records that for the later stages.
//
//   define spir_kernel void @k()   =>   define spir_kernel void @k() "chip-gang"="16,1,64"
#include "analysis/divergence.h"
#include "common/built_ins.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

bool letsOthersRun(const Value* instruction) {
  return isBarrier(instruction) || calleeNameOf(instruction) == kYield;
}

void chooseGang(Module& module, const Job& job) {
  const code::BlockClass& blocks = job.target.blocks;
  for (Function* kernel : kernelsOf(module)) {
    Gang gang{.lanes = blocks.inWarps ? kWarpSize : blocks.widthFactor};
    // A lane that spins for a lock would keep the lane that holds it from going on.
    if (!blocks.inWarps && kernel->hasFnAttribute(kTakesLockAttribute)) gang.lanes = 1;
    gang.fitsRows = blocks.widthFactor >= gang.lanes;
    if (any_of(allOf(*kernel), letsOthersRun)) gang.resident = blocks.maxThreads / gang.lanes;
    setGang(*kernel, gang);
  }
}

const RegisterPass kPass("chip-choose-gang", chooseGang);

}  // namespace
}  // namespace chip::passes
