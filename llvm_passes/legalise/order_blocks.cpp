// Gives control flow the form that SPIR-V demands: no switch, no phi that names a predecessor
// twice, and each block after those that dominate it.
//
//   switch i32 %n, %other [1, %one]   =>   br i1 (icmp eq %n, 1), %one, %other
#include <llvm/Transforms/Utils/Local.h>

#include "common/analyses.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// SPIR-V has no freeze, and a branch on one may fold once it is gone.
void dropFreezes(Function& function) {
  for (FreezeInst* freeze : allOf<FreezeInst>(function)) {
    Value* value = freeze->getOperand(0);
    replaceAndErase(freeze,
                    isa<UndefValue>(value) ? Constant::getNullValue(value->getType()) : value);
  }
}

void orderBlocks(Module& module) {
  Analyses().run(module, "function(lower-switch)");
  for (Function* function : definitionsOf(module)) {
    expandConstantExpressions(*function);
    dropFreezes(*function);
    for (BasicBlock& block : *function) ConstantFoldTerminator(&block);
    EliminateUnreachableBlocks(*function);
    for (BasicBlock* block : ReversePostOrderTraversal(function))
      if (block != &function->back()) block->moveAfter(&function->back());
  }
}

const RegisterPass kPass("chip-order-blocks", orderBlocks);

}  // namespace
}  // namespace chip::passes
