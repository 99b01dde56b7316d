// The whole compilation. It is the same at every -O level: drivers need flat code with specific
// address spaces, and device code carries no debug information to preserve.
#include "common/analyses.h"
#include "passes.h"

namespace chip::passes {
namespace {

void tidy(Module& module) {
  Analyses().run(module,
                 "function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,"
                 "loop-mssa(licm),adce),globaldce");
}

void inlineDeviceLibrary(Module& module) {
  linkDeviceLibrary(module);
  flattenCalls(module);
  readAtomicScopes(module);
}

void makeFlatKernels(Module& module) {
  prepareModule(module);
  lowerPrintf(module);
  raiseMathCalls(module);
  lowerFunctionPointers(module);
  lowerRecursion(module);
  locateAborts(module);
  inlineDeviceLibrary(module);
  lowerKernelArguments(module);
  mergeDynamicShared(module);
}

// What the optimiser understands better in its first form is lowered only after it has run.
void lowerOptimised(Module& module) {
  fuseMultiplyAdd(module);
  widenHalfMath(module);
  lowerMathCalls(module);
  lowerAborts(module);
  inlineDeviceLibrary(module);
  inferAddressSpaces(module);
  copyWrittenArguments(module);
  lowerModuleState(module);
  tidy(module);
  expandMemoryIntrinsics(module);
  settleAddressSpaces(module);
  splitGenericLoads(module);
  tidy(module);
  copyWrittenArguments(module);
  markLockstep(module);
  narrowBarriers(module);
  lowerDynamicShared(module);
}

// Nothing may optimise after this: it would make the same illegal forms again.
void legalise(Module& module) {
  expandMemoryIntrinsics(module);
  scalarise(module);
  lowerAtomics(module);
  expandWideOperations(module);
  widenHalfMath(module);
  lowerIntrinsics(module);
  simplifyMemoryTypes(module);
  legaliseIntegers(module);
  checkSupported(module);
  recordAccessLines(module, cleanForSpirv);
}

}  // namespace

void compileModule(Module& module) {
  module.setTargetTriple("spirv64");
  makeFlatKernels(module);
  inferAddressSpaces(module);
  Analyses().optimise(module);
  lowerOptimised(module);
  legalise(module);
  describeKernels(module);
}

}  // namespace chip::passes
