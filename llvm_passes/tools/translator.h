// SPIR-V to LLVM IR and back, by running the stock translator. Failures throw.
#pragma once

#include <memory>
#include <string>

#include "common/ir.h"

namespace chip::passes {

std::unique_ptr<Module> fromSpirv(const std::string& path, LLVMContext& context);
std::string toSpirv(const Module& module);

}  // namespace chip::passes
