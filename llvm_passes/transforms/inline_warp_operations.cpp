// Inlines the functions with warp operations, for a target that must see those in the kernel.
//
//   call @reduce(%x)   =>   call @__chip_shuffle_by_v1(0, %x, 16) ...
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void inlineWarpOperations(Module& module) {
  inlineEverywhere(module, functionsThatReach(module, [](const Value* value) {
                     return isWarpOperation(value) || calleeNameOf(value) == kLaneId;
                   }));
}

const RegisterPass kPass("chip-inline-warp-operations", inlineWarpOperations);

}  // namespace
}  // namespace chip::passes
