// LLVM's own optimisations, with NVPTX's cost model.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/job.h"
#include "common/llvm_option.h"
#include "common/pass.h"
#include "targets/nvidia/ptx.h"
#include "tuning/steps.h"

namespace chip::passes {
namespace {

// Sets the size up to which LLVM partially unrolls a loop.
void limitUnrolling(StringRef instructions) {
  setLlvmOption("unroll-partial-threshold", instructions);
}

// Copies of a loop nest put no more loads in flight, and cost registers and the assembler's time.
void keepOuterLoopsRolled(Module& module) {
  for (Function* function : definitionsOf(module)) {
    const DominatorTree dominators(*function);
    const LoopInfo loops(dominators);
    for (Loop* loop : loops.getLoopsInPreorder()) {
      if (!loop->isInnermost() && hasUnrollTransformation(loop) == TM_Unspecified)
        addStringMetadataToLoop(loop, "llvm.loop.unroll.runtime.disable", 1);
    }
  }
}

// A multiprocessor holds 32 blocks, so those of one warp leave half its warps and registers unused,
// and only more loads in flight can hide the memory's latency. The tuner's trial checks the gain.
bool fillsHalfAtMost(Module& module, const Job& job) {
  const auto& [x, y, z] = job.target.facts.block;
  return job.target.facts && x * y * z <= kWarpSize && !coarseningOf(module);
}

// Unrolls as far as nvcc does, so that as many loads are in flight. That is by four at most for an
// unknown trip count, with a lower limit, as its remainder loop needs registers too.
void optimiseForNvptx(Module& module, const Job& job) {
  const auto machine = nvptxMachineFor(job.target);
  // It would split wide loads, and drop what is known of them.
  setLlvmOption("disable-vector-combine", "true");
  limitUnrolling("0");
  Analyses(machine.get()).optimise(module);
  limitUnrolling("300");
  Analyses(machine.get()).run(module, "function(loop-unroll<O3;no-runtime>)");
  keepOuterLoopsRolled(module);
  const bool hasFewWarps = fillsHalfAtMost(module, job);
  limitUnrolling(hasFewWarps ? "900" : "150");
  setLlvmOption("unroll-max-count", hasFewWarps ? "8" : "4");
  Analyses(machine.get())
      .run(module,
           "function(loop-unroll<O3>,instcombine<no-verify-fixpoint>,"
           "loop-mssa(licm),infer-alignment,instsimplify,simplifycfg)");
}

// Makes f16x2 instructions of the pairs that pair_halves.cpp has exposed.
void vectoriseHalves(Module& module, const Job& job) {
  const auto machine = nvptxMachineFor(job.target);
  Analyses(machine.get())
      .run(module, "function(early-cse,slp-vectorizer,instcombine<no-verify-fixpoint>)");
}

const RegisterPass kOptimise("chip-optimise-for-nvptx", optimiseForNvptx);
const RegisterPass kVectoriseHalves("chip-vectorise-halves", vectoriseHalves);

}  // namespace
}  // namespace chip::passes
