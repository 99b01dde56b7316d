// LLVM takes a division or square root to be cheap, and if-converts it. Where the condition is
// uniform, this restores the branch.
//
//   %q = fdiv float %a, %b          =>   br i1 %c, %then, %join
//   %r = select i1 %c, %q, %a            then: %q = fdiv float %a, %b
//                                        join: %r = phi [%q, %then], [%a, ...]
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/analyses.h"
#include "common/job.h"
#include "common/pass.h"
#include "targets/nvidia/ptx.h"
#include "targets/nvidia/slow_arithmetic.h"

namespace chip::passes {
namespace {

// The arithmetic that only this operand of the select uses, users first. Empty if none of it is
// slow.
SmallVector<Instruction*> slowWorkFor(const SelectInst& choice, Value* side) {
  SmallVector<Instruction*> work;
  const auto add = [&](Value* value) {
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction && instruction->getParent() == choice.getParent() && instruction->hasOneUse() &&
        isa<FPMathOperator>(instruction) && !isa<SelectInst>(instruction) &&
        isSafeToSpeculativelyExecute(instruction))
      work.push_back(instruction);
  };
  add(side);
  for (size_t i = 0; i < work.size(); ++i) for_each(work[i]->operands(), add);
  if (none_of(make_pointee_range(work), isSlowArithmetic)) work.clear();
  return work;
}

void branchIfSlow(SelectInst& choice) {
  const auto ifTrue = slowWorkFor(choice, choice.getTrueValue());
  const auto ifFalse = slowWorkFor(choice, choice.getFalseValue());
  if (ifTrue.empty() && ifFalse.empty()) return;
  Instruction *trueEnd = nullptr, *falseEnd = nullptr;
  SplitBlockAndInsertIfThenElse(IRBuilder<>(&choice).CreateFreeze(choice.getCondition()), &choice,
                                &trueEnd, &falseEnd);
  for (Instruction* instruction : reverse(ifTrue)) instruction->moveBefore(trueEnd);
  for (Instruction* instruction : reverse(ifFalse)) instruction->moveBefore(falseEnd);
  PHINode* chosen = IRBuilder<>(&choice).CreatePHI(choice.getType(), 2);
  chosen->addIncoming(choice.getTrueValue(), trueEnd->getParent());
  chosen->addIncoming(choice.getFalseValue(), falseEnd->getParent());
  replaceAndErase(&choice, chosen);
}

void skipUnchosenArithmetic(Module& module, const Job& job) {
  const auto machine = nvptxMachineFor(job.target);
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    Analyses analyses(machine.get());
    const UniformityInfo& uniformity = analyses.get<UniformityInfoAnalysis>(function);
    std::vector<SelectInst*> choices = allOf<SelectInst>(function);
    erase_if(choices, [&](const SelectInst* choice) {
      return choice->getType()->isVectorTy() || uniformity.isDivergentUse(choice->getOperandUse(0));
    });
    for (SelectInst* choice : choices) branchIfSlow(*choice);
  }
}

const RegisterPass kPass("chip-skip-unchosen-arithmetic", skipUnchosenArithmetic);

}  // namespace
}  // namespace chip::passes
