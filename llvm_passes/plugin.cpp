// The plugin that Clang's HIP-to-SPIR-V toolchain loads into opt. Tests run its passes by name.
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

#include "code/check_abi.h"
#include "code/signature.h"
#include "passes.h"

namespace chip::passes {
namespace {

struct NamedPass : llvm::PassInfoMixin<NamedPass> {
  NamedPass(llvm::StringLiteral text, void (*function)(Module&)) : text(text), function(function) {}

  llvm::PreservedAnalyses run(Module& module, llvm::ModuleAnalysisManager&) const {
    function(module);
    return llvm::PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

  llvm::StringLiteral text;
  void (*function)(Module&);
};

void spillFirstArgument(Module& module) {
  spillArguments(module, {.parameters = {{.source = code::Parameter::Source::SpilledArgument}}});
}

void checkFirstArgument(Module& module) {
  const code::KernelDescription kernel{.arguments = {{code::Argument::Kind::Pointer, 8, 8}},
                                       .followedPointers = {{}}};
  checkMemory(module, code::withMemoryChecks(kernel, code::MemoryChecks::WithinAllocation));
}

const NamedPass kPasses[] = {
    {"hip-post-link-passes", compileModule},
    {"chip-prepare-module", prepareModule},
    {"chip-lower-printf", lowerPrintf},
    {"chip-lower-function-pointers", lowerFunctionPointers},
    {"chip-lower-recursion", lowerRecursion},
    {"chip-locate-aborts", locateAborts},
    {"chip-raise-math-calls", raiseMathCalls},
    {"chip-link-device-library", linkDeviceLibrary},
    {"chip-flatten-calls", flattenCalls},
    {"chip-read-atomic-scopes", readAtomicScopes},
    {"chip-lower-kernel-arguments", lowerKernelArguments},
    {"chip-merge-dynamic-shared", mergeDynamicShared},
    {"chip-infer-address-spaces", inferAddressSpaces},
    {"chip-fuse-multiply-add", fuseMultiplyAdd},
    {"chip-lower-math-calls", lowerMathCalls},
    {"chip-lower-aborts", lowerAborts},
    {"chip-copy-written-arguments", copyWrittenArguments},
    {"chip-lower-module-state", lowerModuleState},
    {"chip-settle-address-spaces", settleAddressSpaces},
    {"chip-split-generic-loads", splitGenericLoads},
    {"chip-mark-lockstep", markLockstep},
    {"chip-narrow-barriers", narrowBarriers},
    {"chip-lower-dynamic-shared", lowerDynamicShared},
    {"chip-describe-kernels", describeKernels},
    {"chip-expand-memory-intrinsics", expandMemoryIntrinsics},
    {"chip-scalarise", scalarise},
    {"chip-lower-atomics", lowerAtomics},
    {"chip-expand-wide-operations", expandWideOperations},
    {"chip-widen-half-math", widenHalfMath},
    {"chip-lower-intrinsics", lowerIntrinsics},
    {"chip-legalise-integers", legaliseIntegers},
    {"chip-simplify-memory-types", simplifyMemoryTypes},
    {"chip-check-supported", checkSupported},
    {"chip-clean-for-spirv", cleanForSpirv},
    {"chip-record-access-lines", [](Module& module) { recordAccessLines(module, cleanForSpirv); }},
    {"chip-check-first-argument", checkFirstArgument},
    {"chip-fence-exchanges", fenceExchanges},
    {"chip-spill-first-argument", spillFirstArgument},
    {"chip-lower-clocks", [](Module& module) { lowerClocks(module, {}); }},
    {"chip-emulate-halves", emulateHalves},
    {"chip-refine-native-math", refineNativeMath},
    {"chip-expand-float-atomics", [](Module& module) { expandFloatAtomics(module, {}); }},
    {"chip-pair-barriers", pairBarriers},
    {"chip-converge-barriers", convergeBarriers},
    {"chip-converge-barriers-and-warps", convergeBarriersAndWarps},
    {"chip-converge-warps", convergeWarps},
    {"chip-emulate-warps", emulateWarps},
    {"chip-use-sub-groups", useSubGroups},
    {"chip-flatten-block", [](Module& module) { flattenBlock(module, false); }},
    {"chip-drop-lane-choices", dropLaneChoices},
    {"chip-lower-to-nvvm", lowerToNvvm},
    {"chip-pair-sines", pairSines},
    {"chip-pair-halves", pairHalves},
    {"chip-ease-ptx-addresses", easePtxAddresses},
    {"chip-load-pairs", loadPairs},
    {"chip-start-loads-early", startLoadsEarly},
    {"chip-skip-unchosen-arithmetic",
     [](Module& module) { skipUnchosenArithmetic(module, nullptr); }},
    {"chip-run-rows-as-vectors",
     [](Module& module) { runBlockAsVectors(module, {.widthFactor = 16}); }},
    {"chip-run-warps-as-vectors", [](Module& module) { runBlockAsVectors(module, {true, 32}); }},
};

bool addPass(llvm::StringRef text, llvm::ModulePassManager& manager,
             llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
  const auto* pass = std::ranges::find(kPasses, text, &NamedPass::text);
  if (pass == std::end(kPasses)) return false;
  manager.addPass(NamedPass(*pass));
  return true;
}

// Stock LLVM has no SPIR-V target, and opt would warn of it on every compilation. It says nothing
// of an unknown triple; compileModule puts the real one back.
void hideTripleFromOpt() {
  if (llvm::cl::Option* triple = llvm::cl::getRegisteredOptions().lookup("mtriple"))
    triple->addOccurrence(0, "mtriple", "unknown");
}

}  // namespace
}  // namespace chip::passes

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  chip::passes::hideTripleFromOpt();
  return {LLVM_PLUGIN_API_VERSION, "CHIP", "1", [](llvm::PassBuilder& builder) {
            builder.registerPipelineParsingCallback(chip::passes::addPass);
          }};
}
