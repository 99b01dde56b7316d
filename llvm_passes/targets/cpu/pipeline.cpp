// CPUs. One work-item runs a whole block as SIMD code, so the driver sees no barrier and no warp.
#include "code/signature.h"
#include "targets/shared_steps.h"

namespace chip::passes {
namespace {

void vectorise(Pipeline& pipeline) {
  if (pipeline.job.target.blocks.isColumn)
    pipeline.run({"chip-turn-column", "function(instsimplify)"});
  pipeline.run("chip-inline-waits");
  pipeline.run("chip-mark-waits");
  if (pipeline.job.target.blocks.inWarps) pipeline.run("chip-schedule-lanes");
  pipeline.run("chip-pair-barriers");
  pipeline.run("chip-choose-gang");
  if (pipeline.job.target.facts)
    pipeline.run({"chip-interchange-grid-strides", "chip-merge-blocks"});
  pipeline.run("chip-choose-gang-callees");
  pipeline.run("chip-number-threads");
  pipeline.run("chip-expose-addresses");
  pipeline.run("chip-spread-private-memory");
  pipeline.run("function(early-cse,dce)");
  pipeline.run("chip-structure-branches");
  pipeline.run("chip-version-full-gangs");
  pipeline.run("chip-widen-to-gang");
  pipeline.run("function(early-cse,adce)");
  pipeline.run("chip-shorten-math");
  if (pipeline.job.target.maskedAccesses) pipeline.run("chip-prefetch-rows");
  pipeline.run("chip-share-lane-loops");
  pipeline.run("chip-narrow-calls");
  pipeline.run({"chip-loop-over-gangs", "chip-expand-repeats", "function(early-cse)"});
  if (code::takesBlockCounters(pipeline.job.kernel, pipeline.job.target)) {
    pipeline.run(pipeline.job.kernel.hasWaits ? "chip-start-blocks-in-order"
                                              : "chip-keep-groups-on-cores");
  }
  if (pipeline.job.target.blocks.scratchBytes != 0) pipeline.run("chip-move-to-scratch");
  if (!pipeline.job.target.maskedAccesses) pipeline.run("chip-expand-masked-accesses");
  pipeline.run("chip-hint-at-vectors");
}

void specialise(Pipeline& pipeline) {
  fitToLaunch(pipeline);
  emulateMissingFeatures(pipeline);
  if (code::runsAsVectors(pipeline.job.kernel, pipeline.job.target))
    vectorise(pipeline);
  else
    fitToDevice(pipeline);
  pipeline.run("chip-merge-call-sites");
  finishSpirv(pipeline);
}

const RegisterPass kVectorise("chip-vectorise", vectorise);
const RegisterPass kPipeline("chip-target-cpu", specialise);

}  // namespace
}  // namespace chip::passes
