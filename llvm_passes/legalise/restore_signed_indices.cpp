// LLVM writes some signed additions and extensions in other ways, with flags that SPIR-V lacks.
// Intel's compiler computes one address from another only if both indices have the plain form.
//
//   %i = or disjoint i32 %a, 32         =>   %i = add nuw nsw i32 %a, 32
//   %wide = zext nneg i32 %i to i64          %wide = sext i32 %i to i64
#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isGlobalIndex(const CastInst& extension) {
  return extension.getSrcTy()->isIntegerTy(32) && all_of(extension.users(), [](const User* user) {
           return isa<GetElementPtrInst>(user) && addressSpaceOf(user) == kGlobal;
         });
}

void restoreSignedIndices(Module& module) {
  for (CastInst* extension : allOf<CastInst>(module)) {
    if (!isa<SExtInst, ZExtInst>(extension) || !isGlobalIndex(*extension)) continue;
    if (auto* bits = dyn_cast<PossiblyDisjointInst>(extension->getOperand(0));
        bits && bits->isDisjoint()) {
      replaceAndErase(bits,
                      IRBuilder<>(bits).CreateAdd(bits->getOperand(0), bits->getOperand(1), "",
                                                  /*HasNUW=*/true, /*HasNSW=*/true));
    }
    auto* index = dyn_cast<OverflowingBinaryOperator>(extension->getOperand(0));
    if (isa<ZExtInst>(extension) && extension->hasNonNeg() && index && index->hasNoSignedWrap())
      replaceAndErase(extension, IRBuilder<>(extension).CreateSExt(index, extension->getType()));
  }
}

const RegisterPass kPass("chip-restore-signed-indices", restoreSignedIndices);

}  // namespace
}  // namespace chip::passes
