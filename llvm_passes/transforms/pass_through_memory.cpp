#include "transforms/pass_through_memory.h"

#include "common/calls.h"
#include "common/kernels.h"

namespace chip::passes {
namespace {

// One for each callee and parameter, so that a frame does not grow with the number of calls.
class Temporaries {
 public:
  explicit Temporaries(Type* type) : type_(type) {}

  Value* in(Function* caller) {
    AllocaInst*& temporary = byCaller_[caller];
    if (!temporary) temporary = entryAlloca(*caller, type_);
    return temporary;
  }

 private:
  Type* type_;
  DenseMap<Function*, AllocaInst*> byCaller_;
};

void passInMemory(Function*& function, unsigned index) {
  Type* type = function->getArg(index)->getType();
  Temporaries temporaries(type);
  retypeParameter(
      function, index, PointerType::get(type->getContext(), kPrivate),
      [&](IRBuilderBase& builder, Argument* address) { return builder.CreateLoad(type, address); },
      [&](IRBuilderBase& builder, Value* value) {
        Value* temporary = temporaries.in(builder.GetInsertBlock()->getParent());
        builder.CreateStore(value, temporary);
        return temporary;
      });
}

void returnInMemory(Function* old) {
  Type* type = old->getReturnType();
  LLVMContext& context = type->getContext();
  SmallVector<Type*> parameters(old->getFunctionType()->params());
  parameters.push_back(PointerType::get(context, kPrivate));
  Function* function = moveBody(*old, Type::getVoidTy(context), parameters);
  for (auto [from, to] : zip(old->args(), function->args())) from.replaceAllUsesWith(&to);
  for (ReturnInst* end : allOf<ReturnInst>(*function)) {
    IRBuilder<>(end).CreateStore(end->getReturnValue(), function->getArg(old->arg_size()));
    ReplaceInstWithInst(end, ReturnInst::Create(context));
  }
  Temporaries temporaries(type);
  for (CallInst* call : callsTo(*old)) {
    IRBuilder<> builder(call);
    SmallVector<Value*> arguments(call->args());
    arguments.push_back(temporaries.in(call->getFunction()));
    callDefinition(builder, *function, arguments);
    replaceAndErase(call, builder.CreateLoad(type, arguments.back()));
  }
  old->eraseFromParent();
}

}  // namespace

void passThroughMemory(Function* function, function_ref<bool(Type*)> matches) {
  function->removeFnAttr(Attribute::Memory);
  function->removeFnAttr(Attribute::Speculatable);
  for (unsigned i = 0; i < function->arg_size(); ++i)
    if (matches(function->getArg(i)->getType())) passInMemory(function, i);
  if (!function->getReturnType()->isVoidTy() && matches(function->getReturnType()))
    returnInMemory(function);
}

}  // namespace chip::passes
