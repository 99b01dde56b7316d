// Intel's compiler follows an address back through phis and selects, and overflows its stack in the
// cycles of them that a state machine has. So the phis on such cycles carry integers, or go
// through memory.
//
//   %p = phi ptr [%a, ...], [%q, ...]   =>   %i = phi i64 [ptrtoint %a, ...], [ptrtoint %q, ...]
//                                            %p = inttoptr %i
#include <llvm/Transforms/Utils/Local.h>

#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isOnPointerCycle(PHINode* phi) {
  if (!phi->getType()->isPointerTy() || addressSpaceOf(phi) == kShared) return false;
  SetVector<Value*> sources(phi->op_begin(), phi->op_end());
  for (size_t i = 0; i < sources.size() && !sources.contains(phi); ++i) {
    if (!isa<PHINode, SelectInst, BitCastInst>(sources[i])) continue;
    const auto* source = cast<Instruction>(sources[i]);
    sources.insert(source->op_begin(), source->op_end());
  }
  return sources.contains(phi);
}

void carryAsInteger(PHINode& phi) {
  IRBuilder<> builder(&phi);
  PHINode* integer = builder.CreatePHI(builder.getInt64Ty(), phi.getNumIncomingValues());
  // A predecessor that is listed twice needs the same value both times.
  DenseMap<BasicBlock*, Value*> converted;
  for (BasicBlock* from : phi.blocks()) {
    Value*& value = converted[from];
    builder.SetInsertPoint(from->getTerminator());
    if (!value)
      value = builder.CreatePtrToInt(phi.getIncomingValueForBlock(from), integer->getType());
    integer->addIncoming(value, from);
  }
  builder.SetInsertPoint(phi.getParent()->getFirstInsertionPt());
  replaceAndErase(&phi, builder.CreateIntToPtr(integer, phi.getType()));
}

// The compiler follows a private address through integers too.
void carryInMemory(PHINode& phi) {
  for (User* access : DemotePHIToStack(&phi)->users()) {
    if (auto* load = dyn_cast<LoadInst>(access)) load->setVolatile(true);
  }
}

void breakPointerCycles(Module& module) {
  for (Function* function : definitionsOf(module)) {
    const auto phis = allOf<PHINode>(*function);
    for (PHINode* phi : to_vector(make_filter_range(phis, isOnPointerCycle)))
      addressSpaceOf(phi) == kPrivate ? carryInMemory(*phi) : carryAsInteger(*phi);
  }
}

const RegisterPass kPass("chip-break-pointer-cycles", breakPointerCycles);

}  // namespace
}  // namespace chip::passes
