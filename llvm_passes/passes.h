// Every pass, in the order it runs. Each has a file of its own, which says what it does and why.
#pragma once

#include <cstdint>

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm
namespace chip::code {
struct BlockClass;
struct KernelDescription;
struct Signature;
struct Target;
}  // namespace chip::code

namespace chip::passes {

using llvm::Module;

// compile/: from what Clang emits to flat kernels with their descriptions.
void compileModule(Module& module);  // all of compile/ and legalise/
void prepareModule(Module& module);
void lowerPrintf(Module& module);
void lowerFunctionPointers(Module& module);
void lowerRecursion(Module& module);
void locateAborts(Module& module);
void raiseMathCalls(Module& module);
void linkDeviceLibrary(Module& module);
void flattenCalls(Module& module);
void readAtomicScopes(Module& module);
void lowerKernelArguments(Module& module);
void mergeDynamicShared(Module& module);
void inferAddressSpaces(Module& module);
void fuseMultiplyAdd(Module& module);
void lowerMathCalls(Module& module);
void lowerAborts(Module& module);
void copyWrittenArguments(Module& module);
void lowerModuleState(Module& module);
void settleAddressSpaces(Module& module);
void splitGenericLoads(Module& module);
void markLockstep(Module& module);
void narrowBarriers(Module& module);
void lowerDynamicShared(Module& module);
void describeKernels(Module& module);

// legalise/: to what the translator and every driver accept.
void expandMemoryIntrinsics(Module& module);
void scalarise(Module& module);
void lowerAtomics(Module& module);
void expandWideOperations(Module& module);
void widenHalfMath(Module& module);
void lowerIntrinsics(Module& module);
void legaliseIntegers(Module& module);
void simplifyMemoryTypes(Module& module);
void checkSupported(Module& module);
void cleanForSpirv(Module& module);

// checker/: the memory checker. The first runs in Clang, the second early in chip-jit.
void recordAccessLines(Module& module, void (*lastPass)(Module&));
void checkMemory(Module& module, const code::KernelDescription& kernel);

// jit/: from one portable kernel to what one driver needs.
void fenceExchanges(Module& module);
void spillArguments(Module& module, const code::Signature& signature);
void lowerClocks(Module& module, const code::Target& target);
void emulateHalves(Module& module);
void refineNativeMath(Module& module);
void expandFloatAtomics(Module& module, const code::Target& target);
void pairBarriers(Module& module);
void convergeBarriers(Module& module);
void convergeBarriersAndWarps(Module& module);
void convergeWarps(Module& module);
void emulateWarps(Module& module);
void useSubGroups(Module& module);
void flattenBlock(Module& module, bool isOneRow);
void dropLaneChoices(Module& module);
void lowerToNvvm(Module& module);
void pairSines(Module& module);
void pairHalves(Module& module);
void easePtxAddresses(Module& module);
void loadPairs(Module& module);
void startLoadsEarly(Module& module);
void skipUnchosenArithmetic(Module& module, llvm::TargetMachine* machine);

// simd/: for CPUs, a whole block in one work-item.
void runBlockAsVectors(Module& module, const code::BlockClass& blocks);

}  // namespace chip::passes
