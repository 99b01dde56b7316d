// The plugin for Clang's front end. It makes the changes that Clang has no option for, and those
// that must hold however Clang is run.
#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/PreprocessorOptions.h>

#include "common/kernels.h"
#include "frontend/accept_assembly.h"
#include "frontend/allow_unset_values.h"
#include "frontend/early_pass.h"
#include "frontend/explain_missing_device_link.h"
#include "frontend/fold_long_logarithms.h"
#include "frontend/host_types.h"
#include "frontend/join_externalised_variables.h"
#include "frontend/managed_addresses.h"
#include "frontend/open_standard_library.h"
#include "frontend/pin_volatile_accesses.h"
#include "frontend/register_early.h"
#include "frontend/restrain_optimiser.h"
#include "frontend/separate_wave64_kernels.h"

namespace chip::passes {
namespace {

// Device code is optimised at every -O level, so `noinline` must mean that the source asked for it.
void emitOptimisableCode(clang::CodeGenOptions& options) {
  options.DisableO0ImplyOptNone = true;
  options.setInlining(clang::CodeGenOptions::NormalInlining);
  // Without the sanitiser itself, this only makes Clang emit lifetime markers at -O0.
  options.SanitizeAddressUseAfterScope = true;
}

// LLVM's own attribute does not survive translation to SPIR-V.
void markKernelsAsFlushing(llvm::Module& module) {
  for (llvm::Function& function : module)
    if (isKernel(function)) function.addFnAttr(kFlushDenormalsAttribute);
}

// By the last -D or -U for it.
bool isDefined(const clang::CompilerInstance& compiler, llvm::StringRef macro) {
  for (const auto& [text, undefines] : llvm::reverse(compiler.getPreprocessorOpts().Macros))
    if (text == macro) return !undefines;
  return false;
}

void setUpDevice(clang::CompilerInstance& compiler) {
  clang::CodeGenOptions& options = compiler.getCodeGenOpts();
  adoptHostTypes(compiler.getTarget(), *compiler.getAuxTarget());
  acceptAssembly(compiler.getTarget());
  restrainOptimiser(options);
  emitOptimisableCode(options);
  allowUnsetValues(options);
  EarlyPass::add(options, pinVolatileAccesses);
  if (isDefined(compiler, "__CHIP_FLUSH_DENORMALS"))
    options.FP32DenormalMode = llvm::DenormalMode::getPreserveSign();
  if (options.FP32DenormalMode.outputsAreZero()) EarlyPass::add(options, markKernelsAsFlushing);
  if (compiler.getLangOpts().GPURelocatableDeviceCode)
    EarlyPass::add(options, joinExternalisedVariables);
}

void setUpHost(clang::CompilerInstance& compiler, bool linksNow) {
  FoldLongLogarithms::add(compiler.getCodeGenOpts());
  EarlyPass::add(compiler.getCodeGenOpts(), registerEarly);
  if (compiler.getLangOpts().GPURelocatableDeviceCode && !linksNow)
    EarlyPass::add(compiler.getCodeGenOpts(), explainMissingDeviceLink);
  if (isDefined(compiler, "__CHIP_WARP_SIZE=64"))
    EarlyPass::add(compiler.getCodeGenOpts(), separateWave64Kernels);
}

class Plugin : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    if (compiler.getAuxTarget() && compiler.getTarget().getTriple().isSPIRV())
      setUpDevice(compiler);
    else
      setUpHost(compiler, linksNow_);
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<OpenStandardLibrary>());
    consumers.push_back(makeManagedAddressesDynamic(compiler));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& given) override {
    linksNow_ = llvm::is_contained(given, "links-now");
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }

  // The same command links the object, and has already chosen the names of the symbols to define.
  bool linksNow_ = false;
};

const clang::FrontendPluginRegistry::Add<Plugin> kRegistration("chip", "adapt Clang to CHIP");

}  // namespace
}  // namespace chip::passes
