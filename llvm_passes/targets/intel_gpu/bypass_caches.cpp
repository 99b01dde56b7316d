// Intel's compiler lets a volatile access use the L1 cache, which is not coherent, so a spin loop
// would never see a write. It also makes an atomic load or store an update, which some GPUs cannot
// do on the host's memory. A nontemporal access has neither fault.
//
//   load volatile i32, ptr addrspace(1) %p   =>   load volatile i32, ptr addrspace(1) %p,
//   !nontemporal call @__spirv_AtomicLoad(%p, system)          the same
#include "common/atomics.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool mayBeGlobal(const Value* address) {
  return is_contained({kGlobal, kGeneric}, addressSpaceOf(address));
}

// They are relaxed: chip-lower-atomics has put fences round those that order memory.
void makeVolatile(CallInst& call) {
  const StringRef name = spirvNameOf(&call);
  if (!is_contained({"AtomicLoad", "AtomicStore"}, name) || scopeOfCall(call) != Scope::System)
    return;
  Value* address = call.getArgOperand(0);
  if (!mayBeGlobal(address)) return;
  IRBuilder<> builder(&call);
  if (name == "AtomicLoad")
    return replaceAndErase(&call, builder.CreateLoad(call.getType(), address, /*isVolatile=*/true));
  builder.CreateStore(call.getArgOperand(3), address, /*isVolatile=*/true);
  call.eraseFromParent();
}

void bypassCaches(Module& module) {
  for (CallInst* call : allOf<CallInst>(module)) makeVolatile(*call);
  LLVMContext& context = module.getContext();
  MDNode* yes = MDNode::get(context, ConstantAsMetadata::get(IRBuilder<>(context).getInt32(1)));
  for (Instruction* access : allOf(module)) {
    const Value* address = getLoadStorePointerOperand(access);
    if (address && access->isVolatile() && mayBeGlobal(address))
      access->setMetadata(LLVMContext::MD_nontemporal, yes);
  }
}

const RegisterPass kPass("chip-bypass-caches", bypassCaches);

}  // namespace
}  // namespace chip::passes
