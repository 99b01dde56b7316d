// NVIDIA's GPUs compute on two halves at once, but the portable module is scalar. This rewrites the
// splitting and joining of a word as vector operations, from which LLVM's SLP vectoriser can start.
//
//   %high = bitcast (trunc (lshr i32 %w, 16)) to half
// becomes
//   %high = extractelement (bitcast i32 %w to <2 x half>), 1
#include <llvm/IR/PatternMatch.h>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

Value* asPairOperation(Instruction& instruction) {
  IRBuilder<> builder(&instruction);
  auto* pair = FixedVectorType::get(builder.getHalfTy(), 2);
  Value *word = nullptr, *low = nullptr, *high = nullptr;
  if (instruction.getType()->isHalfTy() && match(&instruction, m_BitCast(m_Trunc(m_Value(word))))) {
    const bool isHigh = match(word, m_LShr(m_Value(high), m_SpecificInt(16)));
    if (!word->getType()->isIntegerTy(32)) return nullptr;
    return builder.CreateExtractElement(builder.CreateBitCast(isHigh ? high : word, pair), isHigh);
  }
  const bool joins =
      match(&instruction, m_c_Or(m_ZExt(m_BitCast(m_Value(low))),
                                 m_Shl(m_ZExt(m_BitCast(m_Value(high))), m_SpecificInt(16))));
  if (!joins || !instruction.getType()->isIntegerTy(32) || !low->getType()->isHalfTy() ||
      !high->getType()->isHalfTy())
    return nullptr;
  Value* first = builder.CreateInsertElement(pair, low, uint64_t{0});
  return builder.CreateBitCast(builder.CreateInsertElement(first, high, 1), instruction.getType());
}

void pairHalves(Module& module) {
  for (Instruction* instruction : allOf(module))
    if (Value* replacement = asPairOperation(*instruction))
      replaceAndErase(instruction, replacement);
}

const RegisterPass kPass("chip-pair-halves", pairHalves);

}  // namespace
}  // namespace chip::passes
