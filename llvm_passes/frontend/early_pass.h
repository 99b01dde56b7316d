#pragma once

#include <clang/Basic/CodeGenOptions.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

namespace chip::passes {

// Runs a function on the module as Clang emits it, ahead of Clang's optimiser, at every -O level.
class EarlyPass : public llvm::PassInfoMixin<EarlyPass> {
 public:
  using Body = void (*)(llvm::Module&);

  static void add(clang::CodeGenOptions& options, Body body) {
    options.PassBuilderCallbacks.emplace_back([body](llvm::PassBuilder& builder) {
      builder.registerPipelineStartEPCallback(
          [body](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
            passes.addPass(EarlyPass(body));
          });
    });
  }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    body_(module);
    return llvm::PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }

 private:
  explicit EarlyPass(Body body) : body_(body) {}

  Body body_;
};

}  // namespace chip::passes
