#pragma once

#include "common/llvm.h"

namespace chip::passes {

// Its functions' bodies are read only when they are linked.
std::unique_ptr<Module> readDeviceLibrary(LLVMContext& context);

}  // namespace chip::passes
