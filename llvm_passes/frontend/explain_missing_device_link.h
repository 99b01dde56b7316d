// Under -fgpu-rdc, host code refers to two symbols that only a link by hipcc defines. Any other
// linker reports their names and nothing else, so the names say what to do.
#pragma once

#include <llvm/IR/Module.h>

namespace chip::passes {

// Clang's link defines whatever starts as these do.
inline void explainMissingDeviceLink(llvm::Module& module) {
  for (llvm::GlobalVariable& symbol : module.globals()) {
    const llvm::StringRef name = symbol.getName();
    if (symbol.isDeclaration() &&
        (name.starts_with("__hip_fatbin_") || name.starts_with("__hip_gpubin_handle_")))
      symbol.setName(name.str() + ".compiled_with_fgpu_rdc.so_link_with_hipcc");
  }
}

}  // namespace chip::passes
