// A driver takes milliseconds over each loop, and unrolled code can have hundreds of atomics that
// each become a loop over the active lanes. Then those become functions, and equal ones are merged.
//
//   loop: <add to lane cttz(%bits) of %addresses>   =>   call @loop(%bits, %addresses)
#include <llvm/Transforms/Utils/CodeExtractor.h>

#include "common/analyses.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

constexpr size_t kMostInlineLoops = 16;

void outline(BasicBlock& loop, const CodeExtractorAnalysisCache& cache) {
  Function* function = CodeExtractor(ArrayRef<BasicBlock*>{&loop}).extractCodeRegion(cache);
  if (!function) return;
  function->setAttributes({});
  function->addFnAttr(Attribute::NoInline);
  function->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
}

void shareLaneLoops(Module& module) {
  bool hasOutlined = false;
  for (Function* function : definitionsOf(module)) {
    std::vector<BranchInst*> latches = allOf<BranchInst>(*function);
    erase_if(latches, [](BranchInst* latch) { return !latch->hasMetadata(kLaneLoopMetadata); });
    if (latches.size() <= kMostInlineLoops) continue;
    const CodeExtractorAnalysisCache cache(*function);
    for (BranchInst* latch : latches) outline(*latch->getParent(), cache);
    for (IntrinsicInst* call : allOf<IntrinsicInst>(*function))
      if (call->isLifetimeStartOrEnd()) call->eraseFromParent();
    hasOutlined = true;
  }
  if (hasOutlined) Analyses().run(module, "mergefunc");
}

const RegisterPass kPass("chip-share-lane-loops", shareLaneLoops);

}  // namespace
}  // namespace chip::passes
