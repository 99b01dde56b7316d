// The plugin that Clang's HIP-to-SPIR-V toolchain loads into opt.
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

#include "common/llvm_option.h"
#include "common/pipeline.h"

namespace chip::passes {
namespace {

// Clang has run llvm-link on the module, which leaves the source's name only in the line tables.
std::string sourcePathOf(const Module& module) {
  const NamedMDNode* units = module.getNamedMetadata("llvm.dbg.cu");
  if (!units || units->getNumOperands() == 0) return module.getModuleIdentifier();
  const auto* unit = cast<DICompileUnit>(units->getOperand(0));
  return (unit->getDirectory() + "/" + unit->getFilename()).str();
}

struct CompileModule : PassInfoMixin<CompileModule> {
  static PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
    const Job job;
    Pipeline(module, job, sourcePathOf(module)).run("chip-compile");
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

bool addPass(StringRef name, ModulePassManager& manager, ArrayRef<PassBuilder::PipelineElement>) {
  if (name != "hip-post-link-passes") return false;  // the name that Clang asks for
  manager.addPass(CompileModule());
  return true;
}

}  // namespace
}  // namespace chip::passes

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  // Stock LLVM has no SPIR-V target, and opt would warn of it on every compilation. It says nothing
  // of an unknown triple; chip-prepare-module puts the real one back.
  chip::passes::setLlvmOption("mtriple", "unknown");
  return {LLVM_PLUGIN_API_VERSION, "CHIP", "1", [](llvm::PassBuilder& builder) {
            builder.registerPipelineParsingCallback(chip::passes::addPass);
          }};
}
