// LLVM copies a small struct, such as float2, as one 64-bit integer. If that is then split, the
// NVPTX target loads each half separately. A vector of two stays one load.
//
//   %v = load i64, ptr %p         =>   %v = load <2 x i32>, ptr %p
//   %low = trunc i64 %v to i32         %low = extractelement <2 x i32> %v, i64 0
#include <llvm/IR/PatternMatch.h>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

void loadAsPair(LoadInst& load) {
  SmallVector<std::pair<Instruction*, unsigned>> halves;
  const auto noteHalf = [&](User* user, unsigned index) {
    if (!isa<TruncInst>(user) || !user->getType()->isIntegerTy(32)) return false;
    halves.emplace_back(cast<Instruction>(user), index);
    return true;
  };
  const auto takesHalves = [&](User* user) {
    if (!match(user, m_LShr(m_Specific(&load), m_SpecificInt(32)))) return noteHalf(user, 0);
    return all_of(user->users(), [&](User* next) { return noteHalf(next, 1); });
  };
  if (!load.hasNUsesOrMore(2) || !all_of(load.users(), takesHalves)) return;

  IRBuilder<> builder(&load);
  LoadInst* pair = builder.CreateAlignedLoad(FixedVectorType::get(builder.getInt32Ty(), 2),
                                             load.getPointerOperand(), load.getAlign());
  pair->copyMetadata(load, {LLVMContext::MD_invariant_load});
  for (const auto& [half, index] : halves)
    replaceAndErase(half, builder.CreateExtractElement(pair, index));
  for (User* shift : make_early_inc_range(load.users()))
    cast<Instruction>(shift)->eraseFromParent();
  load.eraseFromParent();
}

void loadPairs(Module& module) {
  for (LoadInst* load : allOf<LoadInst>(module)) {
    if (load->isSimple() && load->getType()->isIntegerTy(64) && load->getAlign() >= 8)
      loadAsPair(*load);
  }
}

const RegisterPass kPass("chip-load-pairs", loadPairs);

}  // namespace
}  // namespace chip::passes
