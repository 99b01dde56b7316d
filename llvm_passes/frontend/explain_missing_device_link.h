// Under -fgpu-rdc, host code refers to two symbols that only a link by hipcc defines. Any other
// linker reports their names and nothing else, so the names say what to do.
#pragma once

#include <clang/Basic/CodeGenOptions.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

namespace chip::passes {

struct ExplainMissingDeviceLink : llvm::PassInfoMixin<ExplainMissingDeviceLink> {
  static void addTo(clang::CodeGenOptions& options) {
    options.PassBuilderCallbacks.emplace_back([](llvm::PassBuilder& builder) {
      builder.registerPipelineStartEPCallback(
          [](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
            passes.addPass(ExplainMissingDeviceLink());
          });
    });
  }

  // Clang's link defines whatever starts as these do.
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    for (llvm::GlobalVariable& symbol : module.globals()) {
      const llvm::StringRef name = symbol.getName();
      if (symbol.isDeclaration() &&
          (name.starts_with("__hip_fatbin_") || name.starts_with("__hip_gpubin_handle_")))
        symbol.setName(name.str() + ".compiled_with_fgpu_rdc.so_link_with_hipcc");
    }
    return llvm::PreservedAnalyses::all();
  }
};

}  // namespace chip::passes
