// chip-jit: specialises the portable SPIR-V of one kernel for one driver.
#include <llvm/IR/Verifier.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>

#include "code/description_text.h"
#include "code/signature.h"
#include "code/spirv_cut.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/kernels.h"
#include "jit/emit_ptx.h"
#include "jit/translator.h"
#include "passes.h"
#include "support/files.h"

namespace chip::passes {
namespace {

cl::OptionCategory category("chip-jit");
cl::opt<std::string> inputPath(cl::Positional, cl::Required, cl::desc("<kernel.spv>"),
                               cl::cat(category));
cl::opt<std::string> outputPath("output", cl::Required, cl::desc("Where the image goes"),
                                cl::cat(category));
cl::opt<std::string> kernelText("kernel", cl::Required, cl::desc("Its description, as JSON"),
                                cl::cat(category));
cl::opt<std::string> targetText("target", cl::Required, cl::desc("The driver, as JSON"),
                                cl::cat(category));

void verify(const Module& module) {
  if (verifyModule(module, &errs())) refuse("chip-jit made invalid code");
}

std::string specialiseForNvidia(Module& module, const code::KernelDescription& kernel,
                                const code::Target& target) {
  convergeWarps(module);
  lowerToNvvm(module);
  lowerClocks(module, target);
  verify(module);
  return emitPtx(module, kernel, target.nvidiaArchitecture);
}

std::string specialiseForSpirv(Module& module, const code::KernelDescription& kernel,
                               const code::Target& target) {
  if (kernel.usesHalves && !target.nativeHalves) emulateHalves(module);
  if (target.coarseNativeMath) refineNativeMath(module);
  expandFloatAtomics(module, target);
  lowerClocks(module, target);
  pairBarriers(module);
  if (code::runsAsVectors(kernel, target)) {
    runBlockAsVectors(module, target.blocks);
  } else if (kernel.usesWarps && !target.nativeWarps) {
    convergeBarriersAndWarps(module);
    emulateWarps(module);
  } else {
    convergeBarriers(module);
    if (kernel.usesWarps) {
      flattenBlock(module, target.blocks.isOneRow);
      if (target.blocks.isOneRow) dropLaneChoices(module);
      useSubGroups(module);
    }
  }
  Analyses().run(module, "function(instsimplify,dce)");
  cleanForSpirv(module);
  verify(module);
  const std::string name = kernelsOf(module).front()->getName().str();
  return code::cutKernel(toSpirv(module), name, name);
}

std::string specialise() {
  const code::KernelDescription kernel = code::kernelFromText(kernelText);
  const code::Target target = code::targetFromText(targetText);
  LLVMContext context;
  const std::unique_ptr<Module> module = fromSpirv(inputPath, context);
  describeImports(*module);
  if (kernel.usesWarps && target.nvidiaArchitecture == 0 && !code::runsAsVectors(kernel, target))
    fenceExchanges(*module);
  if (kernel.memoryChecks != code::MemoryChecks::None) checkMemory(*module, kernel);
  Analyses().run(*module, "function(instsimplify,dce)");
  spillArguments(*module, code::signatureOf(kernel, target));
  return (target.nvidiaArchitecture != 0 ? specialiseForNvidia : specialiseForSpirv)(
      *module, kernel, target);
}

}  // namespace
}  // namespace chip::passes

int main(int argc, char** argv) try {
  using namespace chip::passes;
  const InitLLVM llvm(argc, argv);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Specialises one kernel for one driver\n");
  chip::writeFile(outputPath.getValue(), specialise());
} catch (const std::exception& error) {
  chip::passes::refuse(error.what());
}
