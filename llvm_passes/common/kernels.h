// Kernels, and changes to the parameters of any function.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// String attributes by which passes tell describeKernels what they found.
inline constexpr StringLiteral kMaxBlockThreadsAttribute = "chip-max-block-threads";
inline constexpr StringLiteral kGridSyncAttribute = "chip-grid-sync";
inline constexpr StringLiteral kImpliedBarriersAttribute = "chip-implied-warp-barriers";
inline constexpr StringLiteral kFlushDenormalsAttribute = "chip-flush-denormals";
inline constexpr StringLiteral kPrintsStringsAttribute = "chip-prints-strings";
inline constexpr StringLiteral kHiddenParameterAttribute = "chip-hidden";
inline constexpr StringLiteral kSourceAlignmentAttribute = "chip-source-alignment";

// The values of kHiddenParameterAttribute.
inline constexpr StringLiteral kVariablesParameter = "variables";
inline constexpr StringLiteral kConstantsParameter = "constants";
inline constexpr StringLiteral kDynamicSharedParameter = "dynamic-shared";

// Metadata on a global that kernels only read.
inline constexpr StringLiteral kConstantMetadata = "chip.constant";

inline bool isKernel(const Function& function) {
  return function.getCallingConv() == CallingConv::SPIR_KERNEL && !function.isDeclaration();
}

std::vector<Function*> kernelsOf(Module& module);

// A builder at the start of the function, after its allocas.
IRBuilder<> builderAtStart(Function& function);

// A return, not yet inserted, for a thread whose result does not matter.
ReturnInst* returnFrom(const Function& function);
// Splits the builder's block, and leaves the builder on the path that does not return.
void returnIf(IRBuilderBase& builder, Value* condition);

// A new function with the old one's name and body. The old one's parameters and calls are still to
// be replaced.
Function* moveBody(Function& old, Type* result, ArrayRef<Type*> parameters);
CallInst* callDefinition(IRBuilderBase& builder, Function& callee, ArrayRef<Value*> arguments);

// These replace the function and its calls, so they update the caller's pointer to it. Calls pass
// poison for a new parameter.
Argument* insertParameter(Function*& function, unsigned index, Type* type);
Argument* appendParameter(Function*& function, Type* type);
Argument* appendHiddenParameter(Function*& kernel, AddressSpace space, StringRef role);
// `toOld` makes the parameter's old value from the new one, which starts with no attributes.
// `toNew` converts the argument of each call.
Argument* retypeParameter(Function*& function, unsigned index, Type* type,
                          function_ref<Value*(IRBuilderBase&, Argument*)> toOld,
                          function_ref<Value*(IRBuilderBase&, Value*)> toNew = nullptr);

}  // namespace chip::passes
