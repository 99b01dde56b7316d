#include "targets/shared_steps.h"

namespace chip::passes {

void fitToLaunch(Pipeline& pipeline) {
  if (pipeline.job.kernel.usesOptionalInstructions)
    pipeline.run("chip-choose-optional-instructions");
  if (pipeline.job.kernel.flushesDenormals) pipeline.run("chip-flush-denormals");
  if (pipeline.job.target.facts) pipeline.run("chip-tune");
  if (pipeline.job.kernel.usesNarrowAtomicAdd || pipeline.job.kernel.usesWrappingCounts)
    pipeline.run("chip-expand-imported-atomics");
  if (pipeline.job.kernel.usesWarps) pipeline.run("chip-choose-tile-products");
  if (pipeline.job.kernel.leastStackBytes != 0) pipeline.run("chip-allocate-stack");
  if (pipeline.job.kernel.memoryChecks != code::MemoryChecks::None)
    pipeline.run("chip-check-memory");
  pipeline.run("chip-inline-warp-operations");
  pipeline.run({"function(instsimplify,dce)", "chip-spill-arguments"});
}

void emulateMissingFeatures(Pipeline& pipeline) {
  const auto& [kernel, target] = pipeline.job;
  if (kernel.usesHalves && !target.nativeHalves) pipeline.run("chip-emulate-halves");
  if (kernel.usesDoubles && target.emulatesDoubles) pipeline.run("chip-convert-to-double");
  pipeline.run(
      {"chip-expand-dot-products", "chip-expand-byte-permutes", "chip-expand-bfloat16-rounding"});
  if (target.coarseNativeMath) pipeline.run("chip-refine-native-math");
  pipeline.run({"chip-expand-float-atomics", "chip-lower-clocks"});
}

void ensureProgress(Pipeline& pipeline) {
  pipeline.run({"chip-inline-waits", "chip-mark-waits"});
  // A folded thread that spins keeps others of its block from starting.
  if (pipeline.job.target.folds == 1) pipeline.run("chip-drop-outward-yields");
  if (pipeline.job.kernel.usesWarps) pipeline.run("chip-schedule-lanes");
  pipeline.run({"chip-pair-barriers", "chip-take-turns"});
}

void convergeWithoutSubGroups(Pipeline& pipeline) {
  if (pipeline.job.kernel.usesWarps)
    pipeline.run({"chip-converge-barriers-and-warps", "chip-emulate-warps"});
  else
    pipeline.run("chip-converge-barriers");
}

void fitToDevice(Pipeline& pipeline) {
  if (pipeline.job.target.pinnedRanges != 0) pipeline.run("chip-lock-pinned-atomics");
  if (pipeline.job.target.folds > 1) pipeline.run({"chip-pass-kernel-values", "chip-fold-threads"});
}

void finishSpirv(Pipeline& pipeline) {
  pipeline.run({"function(instsimplify,dce)", "chip-order-blocks", "chip-clean-for-spirv"});
}

}  // namespace chip::passes
