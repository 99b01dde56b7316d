// The call graph. Past lower_recursion.cpp it has only direct calls, and no cycles.
#pragma once

#include "common/ir.h"

namespace chip::passes {

using Functions = SetVector<Function*>;

// The function that the value calls, if that has a body.
Function* definedCalleeOf(const Value* call);
std::vector<CallInst*> callsTo(Function& callee);

// A function of CHIP's own, which no program can define.
inline bool isLibraryFunction(const Function& function) {
  return function.getName().starts_with("__chip_");
}

// The name prefix of the function that a cycle of recursive functions is merged into.
inline constexpr StringLiteral kRecursionLoop = "__chip_recursion";

// The function, and then all that it may call. The order depends only on their code.
Functions functionsReachedFrom(Function& function);

// The functions, and all that may call them.
Functions withCallers(Functions functions);

// The functions that contain a matching instruction, or may call one that does.
Functions functionsThatReach(Module& module, function_ref<bool(const Value*)> matches);

// Every definition, each after those that it calls.
std::vector<Function*> calleesFirst(Module& module);

// Inlines each of the functions wherever it is called, and deletes it. Kernels stay.
void inlineEverywhere(Module& module, const Functions& functions);

// A placeholder value that any function may use until supplyFromKernels replaces it.
class StandIn : public unique_value {
 public:
  StandIn() = default;
  explicit StandIn(Type* type) : unique_value(new Argument(type)) {}
};

// Replaces a stand-in or a global by a value that each kernel makes and passes down to its callees
// as a new last parameter. Only kernels that need it are asked; `make` may replace the kernel.
void supplyFromKernels(Value& standIn, function_ref<Value*(Function*& kernel)> make);

}  // namespace chip::passes
