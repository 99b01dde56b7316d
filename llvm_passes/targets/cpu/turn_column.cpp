// Gangs lie along x, so a block that is one thread wide, as Kokkos's are, is turned into a row. The
// threads keep their linear order, and so their warps.
//
//   threadIdx.x, threadIdx.y, threadIdx.z   =>   0, threadIdx.x, threadIdx.y
#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void turnColumn(Module& module) {
  for (CallInst* call : allOf<CallInst>(module)) {
    const StringRef name = spirvNameOf(call);
    const bool isSize = name == "BuiltInWorkgroupSize";
    if (!isSize && name != "BuiltInLocalInvocationId") continue;
    auto* axis = cast<ConstantInt>(call->getArgOperand(0));
    if (axis->isZero())
      replaceAndErase(call, ConstantInt::get(call->getType(), isSize ? 1 : 0));
    else
      call->setArgOperand(0, ConstantInt::get(axis->getType(), axis->getZExtValue() - 1));
  }
}

const RegisterPass kPass("chip-turn-column", turnColumn);

}  // namespace
}  // namespace chip::passes
