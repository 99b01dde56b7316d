// Any SPIR-V driver. It has no usable sub-groups, so warps exchange values through shared memory.
#include "targets/shared_steps.h"

namespace chip::passes {
namespace {

void specialise(Pipeline& pipeline) {
  const bool usesWarps = pipeline.job.kernel.usesWarps;
  if (usesWarps) pipeline.run("chip-mark-lockstep");
  fitToLaunch(pipeline);
  emulateMissingFeatures(pipeline);
  ensureProgress(pipeline);
  if (usesWarps)
    pipeline.run({"chip-converge-barriers-and-warps", "chip-emulate-warps"});
  else
    pipeline.run("chip-converge-barriers");
  finishSpirv(pipeline);
}

const RegisterPass kPipeline("chip-target-generic", specialise);

}  // namespace
}  // namespace chip::passes
