// LLVM's optimiser writes some sums as `or`, and some signed indices as unsigned. Its NVPTX target
// finds the constant offsets and the strides of addresses only in the plain forms.
#include <llvm/Analysis/SimplifyQuery.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/ir.h"
#include "passes.h"

namespace chip::passes {
namespace {

void easeIndex(Use& use) {
  auto* index = dyn_cast<Instruction>(use.get());
  if (!index || !isa<CastInst, BinaryOperator>(index) || !index->getType()->isIntegerTy()) return;
  IRBuilder<> builder(index);
  Value* left = index->getOperand(0);
  Value* plain = nullptr;
  if (isa<ZExtInst>(index) && index->hasNonNeg()) {
    plain = builder.CreateSExt(left, index->getType());
  } else if (const auto* bits = dyn_cast<PossiblyDisjointInst>(index);
             bits && (bits->isDisjoint() ||
                      haveNoCommonBitsSet(left, bits->getOperand(1), bits->getDataLayout()))) {
    plain = builder.CreateAdd(left, bits->getOperand(1), "", /*HasNUW=*/true, /*HasNSW=*/true);
  }
  if (plain) replaceAndErase(index, plain);
  auto* eased = dyn_cast<Instruction>(use.get());
  if (eased && (isa<SExtInst>(eased) || eased->getOpcode() == Instruction::Add))
    easeIndex(eased->getOperandUse(0));
}

}  // namespace

void easePtxAddresses(Module& module) {
  for (GetElementPtrInst* element : allOf<GetElementPtrInst>(module))
    for_each(element->indices(), easeIndex);
}

}  // namespace chip::passes
