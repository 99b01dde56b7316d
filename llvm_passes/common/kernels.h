// Kernels, and changes to their parameters.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// String attributes by which passes tell describeKernels what they found.
inline constexpr StringLiteral kMaxBlockThreadsAttribute = "chip-max-block-threads";
inline constexpr StringLiteral kGridSyncAttribute = "chip-grid-sync";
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

// These replace the function, so they update the caller's pointer to it.
Argument* insertParameter(Function*& kernel, unsigned index, Type* type);
Argument* appendParameter(Function*& kernel, Type* type);
Argument* appendHiddenParameter(Function*& kernel, AddressSpace space, StringRef role);
// `toOld` makes the parameter's old value from the new one, which starts with no attributes.
Argument* retypeParameter(Function*& kernel, unsigned index, Type* type,
                          function_ref<Value*(IRBuilderBase&, Argument*)> toOld);

}  // namespace chip::passes
