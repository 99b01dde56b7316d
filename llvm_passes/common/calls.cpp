#include "common/calls.h"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "common/kernels.h"

namespace chip::passes {
namespace {

// Iterative, as call chains can be thousands deep.
void appendCalleesFirst(Function& root, DenseSet<Function*>& seen, std::vector<Function*>& order) {
  if (!seen.insert(&root).second) return;
  SmallVector<std::pair<Function*, inst_iterator>> path{{&root, inst_begin(root)}};
  while (!path.empty()) {
    auto& [function, next] = path.back();
    if (next == inst_end(function)) {
      order.push_back(path.pop_back_val().first);
    } else if (Function* callee = definedCalleeOf(&*next++); callee && seen.insert(callee).second) {
      path.emplace_back(callee, inst_begin(callee));
    }
  }
}

// A function's inferred memory effects need not hold once it has another parameter.
void forgetEffects(Function& function) {
  AttributeMask effects;
  for (const auto kind : {Attribute::Memory, Attribute::Speculatable, Attribute::NoReturn})
    effects.addAttribute(kind);
  function.removeFnAttrs(effects);
}

}  // namespace

Function* definedCalleeOf(const Value* value) {
  const auto* call = dyn_cast<CallInst>(value);
  Function* callee = call ? call->getCalledFunction() : nullptr;
  return callee && !callee->isDeclaration() ? callee : nullptr;
}

std::vector<CallInst*> callsTo(Function& callee) {
  std::vector<CallInst*> calls;
  for (Use& use : callee.uses())
    if (auto* call = dyn_cast<CallInst>(use.getUser()); call && call->isCallee(&use))
      calls.push_back(call);
  return calls;
}

Functions functionsReachedFrom(Function& function) {
  Functions functions;
  functions.insert(&function);
  for (size_t i = 0; i < functions.size(); ++i) {
    for (Instruction& instruction : instructions(functions[i]))
      if (Function* callee = definedCalleeOf(&instruction)) functions.insert(callee);
  }
  return functions;
}

Functions withCallers(Functions functions) {
  for (size_t i = 0; i < functions.size(); ++i)
    for (CallInst* call : callsTo(*functions[i])) functions.insert(call->getFunction());
  return functions;
}

Functions functionsThatReach(Module& module, function_ref<bool(const Value*)> matches) {
  Functions functions;
  for (Function& function : module)
    if (any_of(make_pointer_range(instructions(function)), matches)) functions.insert(&function);
  return withCallers(std::move(functions));
}

std::vector<Function*> calleesFirst(Module& module) {
  DenseSet<Function*> seen;
  std::vector<Function*> order;
  for (Function* function : definitionsOf(module)) appendCalleesFirst(*function, seen, order);
  return order;
}

void inlineEverywhere(Module& module, const Functions& functions) {
  for (Function* function : calleesFirst(module)) {
    if (isKernel(*function) || !functions.contains(function)) continue;
    for (CallInst* call : callsTo(*function)) {
      InlineFunctionInfo info;
      InlineFunction(*call, info, /*MergeAttributes=*/false, nullptr, /*InsertLifetime=*/false);
    }
    function->eraseFromParent();
  }
}

void supplyFromKernels(Value& standIn, function_ref<Value*(Function*&)> make) {
  if (auto* global = dyn_cast<Constant>(&standIn)) convertUsersOfConstantsToInstructions(global);
  Functions users;
  for (User* user : standIn.users())
    if (auto* instruction = dyn_cast<Instruction>(user)) users.insert(instruction->getFunction());

  // Callers at first pass the stand-in itself.
  DenseMap<Function*, Value*> values;
  for (Function* function : withCallers(std::move(users))) {
    Value* value = nullptr;
    if (isKernel(*function)) {
      value = make(function);
    } else {
      value = appendParameter(function, standIn.getType());
      forgetEffects(*function);
      for (CallInst* call : callsTo(*function)) call->setArgOperand(call->arg_size() - 1, &standIn);
    }
    values[function] = value;
  }
  for (Use* use : to_vector(make_pointer_range(standIn.uses()))) {
    if (auto* instruction = dyn_cast<Instruction>(use->getUser()))
      use->set(values.at(instruction->getFunction()));
  }
}

}  // namespace chip::passes
