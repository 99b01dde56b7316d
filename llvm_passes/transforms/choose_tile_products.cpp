// Keeps one of the two forms of each matrix product: that for a matrix unit, or that in shuffles.
//
//   if (has_tile_products()) tile_product(...); else shuffle(...);   =>   shuffle(...);
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Transforms/Utils/Local.h>

#include "common/amd_imports.h"
#include "common/calls.h"
#include "common/job.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// Earlier architectures lack `mma` for some kinds of element.
constexpr unsigned kFirstWithEveryMma = 80;

void chooseTileProducts(Module& module, const Job& job) {
  const bool hasMatrixUnit = job.target.kind == code::TargetKind::Nvidia &&
                             job.target.nvidiaArchitecture >= kFirstWithEveryMma;
  Functions changed;
  for (CallInst* call : callsTo(module, kHasTileProducts)) {
    changed.insert(call->getFunction());
    replaceAndRecursivelySimplify(call, ConstantInt::get(call->getType(), hasMatrixUnit));
  }
  for (Function* function : changed) removeUnreachableBlocks(*function);
  if (hasMatrixUnit) return;
  // Those that are left are dead too, but behind a flag that linearising has made.
  for (const StringRef import : kMatrixUnitImports) {
    for (CallInst* call : callsTo(module, import)) {
      if (!call->use_empty()) call->replaceAllUsesWith(Constant::getNullValue(call->getType()));
      call->eraseFromParent();
    }
  }
}

const RegisterPass kPass("chip-choose-tile-products", chooseTileProducts);

}  // namespace
}  // namespace chip::passes
