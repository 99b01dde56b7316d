// SPIR-V has no function pointers. A function's address becomes a number made from its name, so
// it means the same in every kernel, and an indirect call becomes a switch over direct ones.
#include <llvm/Support/xxhash.h>

#include "common/kernels.h"
#include "common/pass.h"
#include "compile/aborts.h"

namespace chip::passes {
namespace {

// Aligned like a real address: a pointer to member function keeps a flag in the lowest bit.
ConstantInt* idOf(const Function& function) {
  const std::string name = function.getParent()->getSourceFileName() + function.getName().str();
  return ConstantInt::get(Type::getInt64Ty(function.getContext()),
                          (xxh3_64bits(name) & 0x7fff'ffff'fff0) | 0x10);
}

void dispatch(CallInst& call, ArrayRef<Function*> candidates) {
  Function* caller = call.getFunction();
  BasicBlock* before = call.getParent();
  BasicBlock* after = before->splitBasicBlock(&call);
  before->getTerminator()->eraseFromParent();

  IRBuilder<> builder(BasicBlock::Create(call.getContext(), "unknown", caller, after));
  BasicBlock* unknown = builder.GetInsertBlock();
  emitAbort(builder, call, "a call went through a pointer to no function of this module");

  builder.SetInsertPoint(before);
  SwitchInst* choice = builder.CreateSwitch(
      builder.CreatePtrToInt(call.getCalledOperand(), builder.getInt64Ty()), unknown);
  builder.SetInsertPoint(&call);
  PHINode* result = call.use_empty() ? nullptr : builder.CreatePHI(call.getType(), 0);
  for (Function* candidate : candidates) {
    if (candidate->getFunctionType() != call.getFunctionType()) continue;
    builder.SetInsertPoint(BasicBlock::Create(call.getContext(), "", caller, after));
    auto* direct = builder.Insert(cast<CallInst>(call.clone()));
    direct->setCalledFunction(candidate);
    builder.CreateBr(after);
    choice->addCase(idOf(*candidate), direct->getParent());
    if (result) result->addIncoming(direct, direct->getParent());
  }
  replaceAndErase(&call, result);
  EliminateUnreachableBlocks(*caller);
}

void lowerFunctionPointers(Module& module) {
  for (IndirectBrInst* jump : allOf<IndirectBrInst>(module)) {
    // The jump itself has no source line.
    auto* address = dyn_cast<Instruction>(jump->getAddress());
    refuse(address ? *address : *jump, "a computed goto is not supported");
  }
  std::vector<Function*> candidates;
  for (Function& function : module) {
    function.removeDeadConstantUsers();
    if (!function.hasAddressTaken()) continue;
    // The last two only fill slots of a vtable.
    if (!isKernel(function) && function.getName() != "__cxa_pure_virtual" &&
        function.getName() != "__cxa_deleted_virtual")
      candidates.push_back(&function);
    function.replaceUsesWithIf(ConstantExpr::getIntToPtr(idOf(function), function.getType()),
                               [](Use& use) {
                                 auto* call = dyn_cast<CallInst>(use.getUser());
                                 return !call || !call->isCallee(&use);
                               });
  }
  // Dispatching one call may delete others.
  std::vector<WeakVH> calls;
  for (CallInst* call : allOf<CallInst>(module))
    if (!isa<Function>(call->getCalledOperand()) && !call->isInlineAsm()) calls.emplace_back(call);
  for (Value* call : calls)
    if (call) dispatch(*cast<CallInst>(call), candidates);
}

const RegisterPass kPass("chip-lower-function-pointers", lowerFunctionPointers);

}  // namespace
}  // namespace chip::passes
