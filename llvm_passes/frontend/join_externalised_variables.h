// Under -fgpu-rdc, Clang gives a static device variable a unique external name once host code uses
// it. Device code that it has emitted before then still refers to the old name.
//
//   @_ZL5table = external global i32
//   @_ZL5table.static.b0aed5 = externally_initialized global i32 0
#pragma once

#include <llvm/IR/Module.h>

namespace chip::passes {

inline void joinExternalisedVariables(llvm::Module& module) {
  std::vector<llvm::GlobalVariable*> replaced;
  for (llvm::GlobalVariable& variable : module.globals()) {
    const auto [oldName, unit] = variable.getName().split(".static.");
    llvm::GlobalVariable* old = unit.empty() ? nullptr : module.getNamedGlobal(oldName);
    if (!old) continue;
    old->replaceAllUsesWith(&variable);
    replaced.push_back(old);
  }
  for (llvm::GlobalVariable* old : replaced) old->eraseFromParent();
}

}  // namespace chip::passes
