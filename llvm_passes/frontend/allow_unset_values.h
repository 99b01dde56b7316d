// GPU code passes variables that only some lanes have set to shuffles and votes, often through
// helpers. Clang marks arguments, results and loads of bools and enums `noundef`, from which LLVM
// concludes that the lanes that skip the assignment do not exist.
#pragma once

#include <llvm/IR/InstIterator.h>

#include "frontend/early_pass.h"

namespace chip::passes {

inline void allowUnsetValues(clang::CodeGenOptions& options) {
  options.EnableNoundefAttrs = false;
  // No option covers the metadata.
  EarlyPass::add(options, [](llvm::Module& module) {
    for (llvm::Function& function : module)
      for (llvm::Instruction& instruction : instructions(function))
        instruction.setMetadata(llvm::LLVMContext::MD_noundef, nullptr);
  });
}

}  // namespace chip::passes
