// SPIR-V has no function pointers. A function's address becomes a number made from its name, so
// it means the same in every kernel, and indirect calls of one type share a switch over direct
// ones.
//
//   call i32 %f(i32 %x)   =>   call i32 @dispatch(i32 %x, i64 %f, <file, line, function>)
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

// dispatch(arguments..., id, place of the call...) calls the function with that id.
Function* makeDispatcher(Module& module, FunctionType* type, ArrayRef<Function*> candidates) {
  IRBuilder<> builder(module.getContext());
  SmallVector<Type*> parameters(type->params());
  parameters.append({builder.getInt64Ty(), builder.getPtrTy(kGeneric), builder.getInt32Ty(),
                     builder.getPtrTy(kGeneric)});
  Function* dispatcher =
      Function::Create(FunctionType::get(type->getReturnType(), parameters, false),
                       GlobalValue::InternalLinkage, "dispatch", module);
  dispatcher->setCallingConv(CallingConv::SPIR_FUNC);
  dispatcher->setConvergent();
  const SmallVector<Value*> all(make_pointer_range(dispatcher->args()));
  const ArrayRef<Value*> added = ArrayRef(all).drop_front(type->getNumParams());
  const auto newBlock = [&] { return BasicBlock::Create(module.getContext(), "", dispatcher); };

  builder.SetInsertPoint(newBlock());
  SwitchInst* choice = builder.CreateSwitch(added[0], newBlock());
  builder.SetInsertPoint(choice->getDefaultDest());
  emitAbort(builder, {added[1], added[2], added[3]},
            "a call went through a pointer to no function of this module");
  builder.CreateUnreachable();
  for (Function* candidate : candidates) {
    if (candidate->getFunctionType() != type) continue;
    builder.SetInsertPoint(newBlock());
    choice->addCase(idOf(*candidate), builder.GetInsertBlock());
    Value* result = callDefinition(builder, *candidate, ArrayRef(all).drop_back(added.size()));
    builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
  }
  return dispatcher;
}

void callThrough(Function& dispatcher, CallInst& call) {
  IRBuilder<> builder(&call);
  SmallVector<Value*> arguments(call.args());
  arguments.push_back(builder.CreatePtrToInt(call.getCalledOperand(), builder.getInt64Ty()));
  append_range(arguments, abortPlaceOf(builder, call));
  replaceAndErase(&call, callDefinition(builder, dispatcher, arguments));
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
    // SPIR-V could not cast the number from the function's address space to a vtable's.
    for (User* user : make_early_inc_range(function.users())) {
      if (isa<ConstantExpr>(user) && isa<AddrSpaceCastOperator>(user))
        user->replaceAllUsesWith(ConstantExpr::getIntToPtr(idOf(function), user->getType()));
    }
    function.replaceUsesWithIf(ConstantExpr::getIntToPtr(idOf(function), function.getType()),
                               [](Use& use) {
                                 auto* call = dyn_cast<CallInst>(use.getUser());
                                 return !call || !call->isCallee(&use);
                               });
  }
  DenseMap<FunctionType*, Function*> dispatchers;
  for (CallInst* call : allOf<CallInst>(module)) {
    if (isa<Function>(call->getCalledOperand()) || call->isInlineAsm()) continue;
    FunctionType* type = call->getFunctionType();
    if (type->isVarArg()) refuse(*call, "a function takes variable arguments, as only printf may");
    Function*& dispatcher = dispatchers[type];
    if (!dispatcher) dispatcher = makeDispatcher(module, type, candidates);
    callThrough(*dispatcher, *call);
  }
}

const RegisterPass kPass("chip-lower-function-pointers", lowerFunctionPointers);

}  // namespace
}  // namespace chip::passes
