// Any SPIR-V driver. It has no usable sub-groups, so warps exchange values through shared memory.
#include "targets/shared_steps.h"

namespace chip::passes {
namespace {

void specialise(Pipeline& pipeline) {
  if (pipeline.job.kernel.usesWarps) pipeline.run("chip-mark-lockstep");
  fitToLaunch(pipeline);
  emulateMissingFeatures(pipeline);
  ensureProgress(pipeline);
  convergeWithoutSubGroups(pipeline);
  fitToDevice(pipeline);
  finishSpirv(pipeline);
}

const RegisterPass kPipeline("chip-target-generic", specialise);

}  // namespace
}  // namespace chip::passes
