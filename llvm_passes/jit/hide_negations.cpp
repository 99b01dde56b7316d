// Intel's CPU driver loses the result of a negation at a barrier, and its optimiser turns every
// simple way to write one back into that instruction. A built-in stays a call for long enough.
#include "common/built_ins.h"
#include "passes.h"

namespace chip::passes {

void hideNegations(Module& module) {
  if (none_of(allOf(module), isBarrier)) return;
  for (UnaryOperator* negation : allOf<UnaryOperator>(module)) {
    IRBuilder<> builder(negation);
    Type* type = negation->getType();
    replaceAndErase(negation, callSpirv(builder, "ocl_fma", type,
                                        {negation->getOperand(0), ConstantFP::get(type, -1),
                                         ConstantFP::getNegativeZero(type)}));
  }
}

}  // namespace chip::passes
