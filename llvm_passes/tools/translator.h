// SPIR-V to LLVM IR and back, by running the stock translator. Failures throw.
#pragma once

#include <memory>
#include <string>

#include "common/ir.h"

namespace chip::passes {

// In place of "llvm." in an import's name, keeps the translator from making an OpenCL built-in of
// the intrinsic. The SPIR-V has the real name.
inline constexpr StringLiteral kHiddenIntrinsicPrefix = "LLVM.";

std::unique_ptr<Module> fromSpirv(const std::string& path, LLVMContext& context);
std::string toSpirv(const Module& module);

}  // namespace chip::passes
