// Makes a tuned variant: the kernel as it is for the launches that the job's facts describe.
// Nothing here may change a floating-point result.
#include "common/pipeline.h"

#include "tuning/steps.h"

namespace chip::passes {
namespace {

constexpr StringLiteral kSimplify =
    "ipsccp<no-func-spec>,function(instcombine<no-verify-fixpoint>,simplifycfg,correlated-"
    "propagation,"
    "early-cse<memssa>,loop-mssa(loop-rotate<no-header-duplication>,licm),"
    "loop(indvars,loop-deletion),loop-unroll<O3;no-partial;no-runtime;no-peeling>,sroa,"
    "instcombine<no-verify-fixpoint>,simplifycfg,gvn,correlated-propagation,loop-mssa(licm),dse,"
    "instcombine<no-verify-fixpoint>,simplifycfg,infer-alignment,adce)";

void tune(Pipeline& pipeline) {
  const auto& [kernel, target] = pipeline.job;
  pipeline.run({"function(instsimplify,dce)", "chip-mark-unaliased", "chip-assume-launch"});
  if (kernel.hasImpliedWarpBarriers) pipeline.run("chip-refine-lockstep");
  // NVPTX's own optimiser comes later, and takes any form of IR.
  const bool isPtx = target.kind == code::TargetKind::Nvidia;
  if (isPtx && kernel.flushesDenormals) pipeline.run("chip-select-ftz-instructions");
  if (!isPtx || mayCoarsen(pipeline.job)) pipeline.run(kSimplify);
  // A CPU runs neighbouring threads in the lanes of vectors, and has chip-merge-blocks.
  if (mayCoarsen(pipeline.job) && target.kind != code::TargetKind::Cpu)
    pipeline.run("chip-coarsen");
  if (!isPtx) pipeline.run("chip-legalise-values");
}

const RegisterPass kPipeline("chip-tune", tune);

}  // namespace
}  // namespace chip::passes
