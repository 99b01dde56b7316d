#include "common/kernels.h"
#include "common/llvm_versions.h"

#include "common/calls.h"

namespace chip::passes {

std::vector<Function*> kernelsOf(Module& module) {
  std::vector<Function*> kernels;
  for (Function& function : module)
    if (isKernel(function)) kernels.push_back(&function);
  return kernels;
}

IRBuilder<> builderAtStart(Function& function) {
  return {&function.getEntryBlock(), function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()};
}

ReturnInst* returnFrom(const Function& function) {
  Type* type = function.getReturnType();
  return ReturnInst::Create(function.getContext(),
                            type->isVoidTy() ? nullptr : Constant::getNullValue(type));
}

void returnIf(IRBuilderBase& builder, Value* condition) {
  Instruction* next = &*builder.GetInsertPoint();
  ReplaceInstWithInst(SplitBlockAndInsertIfThen(condition, next, /*Unreachable=*/true),
                      returnFrom(*next->getFunction()));
  builder.SetInsertPoint(next);
}

Function* moveBody(Function& old, Type* result, ArrayRef<Type*> parameters) {
  Function* fresh = Function::Create(FunctionType::get(result, parameters, false), old.getLinkage(),
                                     old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), fresh);
  fresh->copyAttributesFrom(&old);
  fresh->setAttributes(
      AttributeList::get(old.getContext(), old.getAttributes().getFnAttrs(), {}, {}));
  fresh->copyMetadata(&old, 0);
  fresh->takeName(&old);
  copyDebugFormat(*fresh, old);
  fresh->splice(fresh->begin(), &old);
  return fresh;
}

CallInst* callDefinition(IRBuilderBase& builder, Function& callee, ArrayRef<Value*> arguments) {
  CallInst* call = builder.CreateCall(&callee, arguments);
  call->setCallingConv(callee.getCallingConv());
  return call;
}

namespace {

// `placeOf` gives each old parameter's new index, if it has one. The parameter keeps its
// attributes.
void changeParameters(Function*& function, ArrayRef<Type*> types,
                      function_ref<std::optional<unsigned>(unsigned)> placeOf,
                      function_ref<void(IRBuilderBase&, SmallVector<Value*>&)> changeArguments) {
  Function* old = std::exchange(function, moveBody(*function, function->getReturnType(), types));
  for (Argument& parameter : old->args()) {
    const std::optional<unsigned> place = placeOf(parameter.getArgNo());
    if (!place) continue;
    parameter.replaceAllUsesWith(function->getArg(*place));
    function->addParamAttrs(
        *place,
        AttrBuilder(old->getContext(), old->getAttributes().getParamAttrs(parameter.getArgNo())));
  }
  for (CallInst* call : callsTo(*old)) {
    IRBuilder<> builder(call);
    SmallVector<Value*> arguments(call->args());
    changeArguments(builder, arguments);
    replaceAndErase(call, callDefinition(builder, *function, arguments));
  }
}

}  // namespace

Argument* insertParameter(Function*& function, unsigned index, Type* type) {
  Function* old = function;
  SmallVector<Type*> types(old->getFunctionType()->params());
  types.insert(types.begin() + index, type);
  changeParameters(
      function, types, [&](unsigned i) { return i + (i >= index); },
      [&](IRBuilderBase&, SmallVector<Value*>& arguments) {
        arguments.insert(arguments.begin() + index, PoisonValue::get(type));
      });
  old->eraseFromParent();
  return function->getArg(index);
}

Argument* appendParameter(Function*& function, Type* type) {
  return insertParameter(function, function->arg_size(), type);
}

Argument* appendHiddenParameter(Function*& kernel, AddressSpace space, StringRef role) {
  Argument* parameter = appendParameter(kernel, PointerType::get(kernel->getContext(), space));
  parameter->addAttr(Attribute::get(kernel->getContext(), kHiddenParameterAttribute, role));
  return parameter;
}

Argument* retypeParameter(Function*& function, unsigned index, Type* type,
                          function_ref<Value*(IRBuilderBase&, Argument*)> toOld,
                          function_ref<Value*(IRBuilderBase&, Value*)> toNew) {
  Function* old = function;
  SmallVector<Type*> types(old->getFunctionType()->params());
  types[index] = type;
  changeParameters(
      function, types, [&](unsigned i) { return i == index ? std::nullopt : std::optional(i); },
      [&](IRBuilderBase& builder, SmallVector<Value*>& arguments) {
        arguments[index] = toNew(builder, arguments[index]);
      });
  IRBuilder<> builder = builderAtStart(*function);
  old->getArg(index)->replaceAllUsesWith(toOld(builder, function->getArg(index)));
  old->eraseFromParent();
  return function->getArg(index);
}

}  // namespace chip::passes
