// Decides which functions are called once for a whole gang, as SIMD code, and gives them a copy
// that the later stages vectorise. Any other is called for each active lane in turn.
//
//   call @f(i32 %x)   =>   call @f.gang(i32 %x)   ; which has the kernel's "chip-gang"
#include <llvm/Transforms/Utils/Cloning.h>

#include "analysis/waits.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

// In a larger function the lanes seldom take the same path, and structuring it takes quadratic
// time.
constexpr size_t kMostBlocks = 200;

// Recursion loops and library functions such as printf are mostly branches and gathers.
bool gainsFromVectors(const Function& function) {
  return !isLibraryFunction(function) && function.size() <= kMostBlocks;
}

bool needsLockstep(const Value* instruction) {
  const Value* address = getLoadStorePointerOperand(instruction);
  return address && is_contained({kShared, kGeneric}, addressSpaceOf(address)) &&
         !isSelfContained(*cast<Instruction>(instruction)->getFunction());
}

void chooseCalleesOf(Function& kernel) {
  Gang gang = gangOf(kernel);
  if (gang.lanes == 1) return;
  gang.resident = 1;  // no gang stops within a call
  const Functions inLockstep = functionsThatReach(*kernel.getParent(), [&](const Value* value) {
    return isWarpOperation(value) || calleeNameOf(value) == kLaneId ||
           (gang.lanes == kWarpSize && needsLockstep(value));
  });

  DenseMap<Function*, Function*> copies;
  for (SmallVector<Function*> pending{&kernel}; !pending.empty();) {
    for (CallInst* call : allOf<CallInst>(*pending.pop_back_val())) {
      Function* callee = definedCalleeOf(call);
      if (!callee || (!inLockstep.contains(callee) && !gainsFromVectors(*callee))) continue;
      Function*& copy = copies[callee];
      if (!copy) {
        ValueToValueMapTy values;
        copy = pending.emplace_back(CloneFunction(callee, values));
        copy->setName(callee->getName() + ".gang");
        setGang(*copy, gang);
      }
      call->setCalledFunction(copy);
    }
  }
}

void chooseGangCallees(Module& module) {
  for (Function* kernel : kernelsOf(module)) chooseCalleesOf(*kernel);
  Analyses().run(module, "globaldce");
}

const RegisterPass kPass("chip-choose-gang-callees", chooseGangCallees);

}  // namespace
}  // namespace chip::passes
