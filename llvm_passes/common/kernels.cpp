#include "common/kernels.h"

namespace chip::passes {
namespace {

// Moves the body to a function with other parameters, where those of unchanged type carry on.
Function* moveBody(Function& old, ArrayRef<Type*> types) {
  Function* fresh = Function::Create(FunctionType::get(old.getReturnType(), types, false),
                                     old.getLinkage(), old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), fresh);
  fresh->copyAttributesFrom(&old);
  fresh->copyMetadata(&old, 0);
  fresh->takeName(&old);
  fresh->setIsNewDbgInfoFormat(old.IsNewDbgInfoFormat);
  fresh->splice(fresh->begin(), &old);
  return fresh;
}

}  // namespace

std::vector<Function*> kernelsOf(Module& module) {
  std::vector<Function*> kernels;
  for (Function& function : module)
    if (isKernel(function)) kernels.push_back(&function);
  return kernels;
}

IRBuilder<> builderAtStart(Function& function) {
  return {&function.getEntryBlock(), function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()};
}

Argument* insertParameter(Function*& kernel, unsigned index, Type* type) {
  SmallVector<Type*> types(kernel->getFunctionType()->params());
  types.insert(types.begin() + index, type);
  Function* old = std::exchange(kernel, moveBody(*kernel, types));
  const AttributeList attributes = old->getAttributes();
  SmallVector<AttributeSet> moved(types.size());
  for (Argument& parameter : old->args()) {
    const unsigned place = parameter.getArgNo() + (parameter.getArgNo() >= index);
    parameter.replaceAllUsesWith(kernel->getArg(place));
    moved[place] = attributes.getParamAttrs(parameter.getArgNo());
  }
  kernel->setAttributes(
      AttributeList::get(kernel->getContext(), attributes.getFnAttrs(), {}, moved));
  old->eraseFromParent();
  return kernel->getArg(index);
}

Argument* appendParameter(Function*& kernel, Type* type) {
  return insertParameter(kernel, kernel->arg_size(), type);
}

Argument* appendHiddenParameter(Function*& kernel, AddressSpace space, StringRef role) {
  Argument* parameter = appendParameter(kernel, PointerType::get(kernel->getContext(), space));
  parameter->addAttr(Attribute::get(kernel->getContext(), kHiddenParameterAttribute, role));
  return parameter;
}

Argument* retypeParameter(Function*& kernel, unsigned index, Type* type,
                          function_ref<Value*(IRBuilderBase&, Argument*)> toOld) {
  SmallVector<Type*> types(kernel->getFunctionType()->params());
  types[index] = type;
  Function* old = std::exchange(kernel, moveBody(*kernel, types));
  kernel->setAttributes(kernel->getAttributes().removeParamAttributes(kernel->getContext(), index));
  IRBuilder<> builder = builderAtStart(*kernel);
  for (Argument& parameter : old->args()) {
    Argument* fresh = kernel->getArg(parameter.getArgNo());
    parameter.replaceAllUsesWith(parameter.getArgNo() == index ? toOld(builder, fresh) : fresh);
  }
  old->eraseFromParent();
  return kernel->getArg(index);
}

}  // namespace chip::passes
