// Intel's GPUs, where a warp is a sub-group of 32.
#include "code/signature.h"
#include "targets/shared_steps.h"

namespace chip::passes {
namespace {

void specialise(Pipeline& pipeline) {
  const auto& [kernel, target] = pipeline.job;
  if (kernel.usesWarps) pipeline.run("chip-mark-lockstep");
  fitToLaunch(pipeline);
  emulateMissingFeatures(pipeline);
  ensureProgress(pipeline);
  const bool usesSubGroups = code::usesSubGroups(kernel, target);
  usesSubGroups ? pipeline.run("chip-converge-barriers") : convergeWithoutSubGroups(pipeline);
  pipeline.run("chip-merge-call-sites");
  fitToDevice(pipeline);
  if (usesSubGroups) {
    if (target.folds == 1) pipeline.run("chip-flatten-block");
    if (target.blocks.isOneRow) pipeline.run("chip-drop-lane-choices");
    pipeline.run("chip-use-sub-groups");
    if (kernel.hasCalls) pipeline.run("chip-pass-kernel-values");
  }
  pipeline.run("chip-break-pointer-cycles");
  finishSpirv(pipeline);
  pipeline.run("chip-bypass-caches");
}

const RegisterPass kPipeline("chip-target-intel-gpu", specialise);

}  // namespace
}  // namespace chip::passes
