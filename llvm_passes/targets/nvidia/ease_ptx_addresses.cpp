// LLVM's optimiser writes some sums as `or`, and some sign extensions as `zext`. The NVPTX target
// finds an address's constant offset and stride only in the plain forms, so this restores them.
//
//   %j = or disjoint i32 %i, 1        =>   %j = add nuw nsw i32 %i, 1
//   %k = zext nneg i32 %j to i64           %k = sext i32 %j to i64
#include <llvm/Analysis/SimplifyQuery.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

constexpr unsigned kDeepestSum = 4;

void easeIndex(Use& use, unsigned depth) {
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
  if (!eased || depth == 0) return;
  if (isa<SExtInst>(eased) || eased->getOpcode() == Instruction::Add)
    for (Use& operand : eased->operands()) easeIndex(operand, depth - 1);
}

void easePtxAddresses(Module& module) {
  for (GetElementPtrInst* element : allOf<GetElementPtrInst>(module))
    for (Use& index : element->indices()) easeIndex(index, kDeepestSum);
}

const RegisterPass kPass("chip-ease-ptx-addresses", easePtxAddresses);

}  // namespace
}  // namespace chip::passes
