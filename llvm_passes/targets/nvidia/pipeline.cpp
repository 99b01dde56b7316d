// NVIDIA's GPUs. Their OpenCL driver takes PTX, which LLVM's NVPTX target makes of the result.
#include "targets/nvidia/ptx.h"
#include "targets/shared_steps.h"

namespace chip::passes {
namespace {

constexpr unsigned kFirstWithDp4a = 61;
constexpr unsigned kFirstWithBfloat16 = 80;

void specialise(Pipeline& pipeline) {
  fitToLaunch(pipeline);
  if (pipeline.job.kernel.usesWarps) pipeline.run("chip-inline-waits");
  pipeline.run({"chip-mark-waits", "chip-converge-warps"});
  if (ptxArchitectureFor(pipeline.job.target) < kFirstWithDp4a)
    pipeline.run("chip-expand-dot-products");
  if (ptxArchitectureFor(pipeline.job.target) < kFirstWithBfloat16)
    pipeline.run("chip-expand-bfloat16-rounding");
  pipeline.run({"chip-lower-tile-products", "chip-lower-optional-instructions"});
  if (pipeline.job.kernel.usesNativeMath) pipeline.run("chip-approximate-fast-math");
  pipeline.run("chip-lower-to-nvvm");
  if (pipeline.job.target.hasSplitGrid) pipeline.run("chip-use-whole-grid");
  pipeline.run("chip-lower-clocks");
  pipeline.run("chip-retarget-to-nvptx");
  pipeline.run("chip-pair-sines");
  pipeline.run("chip-link-libdevice");
  if (pipeline.job.kernel.flushesDenormals) pipeline.run("chip-select-ftz-instructions");
  pipeline.run("chip-step-pointers");
  pipeline.run({"chip-optimise-for-nvptx", "chip-sink-rare-work"});
  if (pipeline.job.kernel.usesHalves) pipeline.run({"chip-pair-halves", "chip-vectorise-halves"});
  if (pipeline.job.kernel.roundsToBfloat16) pipeline.run("chip-pair-roundings");
  pipeline.run("chip-keep-dividend");
  pipeline.run("chip-share-constant-tables");
  pipeline.run("chip-ease-ptx-addresses");
  pipeline.run("chip-step-uniform-pointers");
  pipeline.run("chip-load-pairs");
  pipeline.run("chip-store-bytes-as-words");
  pipeline.run("chip-start-loads-early");
  pipeline.run("chip-skip-unchosen-arithmetic");
  pipeline.run("chip-avoid-irreducible-loops");
  pipeline.run("chip-avoid-barrier-spills");
}

const RegisterPass kPipeline("chip-target-nvidia", specialise);

}  // namespace
}  // namespace chip::passes
