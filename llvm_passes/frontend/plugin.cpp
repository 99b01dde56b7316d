// The plugin for Clang's front end. It makes the changes that Clang has no option for, and those
// that must hold however Clang is run.
#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include "frontend/allow_unset_values.h"
#include "frontend/early_pass.h"
#include "frontend/explain_missing_device_link.h"
#include "frontend/host_types.h"
#include "frontend/open_standard_library.h"
#include "frontend/restrain_optimiser.h"

namespace chip::passes {
namespace {

// Device code is optimised at every -O level, so `noinline` must mean that the source asked for it.
void emitOptimisableCode(clang::CodeGenOptions& options) {
  options.DisableO0ImplyOptNone = true;
  options.setInlining(clang::CodeGenOptions::NormalInlining);
  // Without the sanitiser itself, this only makes Clang emit lifetime markers at -O0.
  options.SanitizeAddressUseAfterScope = true;
}

void setUpDevice(clang::CompilerInstance& compiler) {
  clang::CodeGenOptions& options = compiler.getCodeGenOpts();
  adoptHostTypes(compiler.getTarget(), *compiler.getAuxTarget());
  restrainOptimiser();
  emitOptimisableCode(options);
  allowUnsetValues(options);
}

void setUpHost(clang::CompilerInstance& compiler) {
  if (compiler.getLangOpts().GPURelocatableDeviceCode)
    EarlyPass::add(compiler.getCodeGenOpts(), explainMissingDeviceLink);
}

class Plugin : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    if (compiler.getAuxTarget() && compiler.getTarget().getTriple().isSPIRV())
      setUpDevice(compiler);
    else
      setUpHost(compiler);
    return std::make_unique<OpenStandardLibrary>();
  }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override {
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<Plugin> kRegistration("chip", "adapt Clang to CHIP");

}  // namespace
}  // namespace chip::passes
