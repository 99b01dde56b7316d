// Intel's compiler 22.43 follows an address back through phis, selects and casts, and overflows its
// stack in the cycles of them that a state machine has. So those phis go through memory.
//
//   %p = phi ptr [undef, ...], [%q, ...]   =>   store %q, %slot; ...; %p = load volatile %slot
#include <llvm/Transforms/Utils/Local.h>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// Unlike a program's own, such as one that swaps two buffers, it has no address on some paths.
bool isOnStateCycle(PHINode* phi) {
  if (!phi->getType()->isPointerTy() || addressSpaceOf(phi) == kShared) return false;
  SetVector<Value*> sources(phi->op_begin(), phi->op_end());
  for (size_t i = 0; i < sources.size(); ++i) {
    if (!isa<PHINode, SelectInst, BitCastInst>(sources[i])) continue;
    const auto* source = cast<Instruction>(sources[i]);
    sources.insert(source->op_begin(), source->op_end());
  }
  return sources.contains(phi) && any_of(sources, IsaPred<UndefValue, ConstantPointerNull>);
}

void carryInMemory(PHINode& phi) {
  if (phi.use_empty()) return;
  for (User* access : DemotePHIToStack(&phi)->users())
    if (auto* load = dyn_cast<LoadInst>(access)) load->setVolatile(true);
}

void breakPointerCycles(Module& module) {
  for (Function* function : definitionsOf(module)) {
    const auto phis = allOf<PHINode>(*function);
    for (PHINode* phi : to_vector(make_filter_range(phis, isOnStateCycle))) carryInMemory(*phi);
  }
}

const RegisterPass kPass("chip-break-pointer-cycles", breakPointerCycles);

}  // namespace
}  // namespace chip::passes
