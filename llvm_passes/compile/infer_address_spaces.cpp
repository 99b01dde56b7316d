// HIP's pointers are all generic, which is slow on GPUs and has crashed Intel's compiler. This
// gives LLVM's inference what only a whole kernel shows: which pointers must be global.
#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include "common/analyses.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isGenericPointer(const Value* value) {
  return value->getType()->isPointerTy() && addressSpaceOf(value) == kGeneric;
}

// Clang makes a pointer parameter generic by way of an integer.
void foldCastsThroughIntegers(Function& kernel) {
  using namespace PatternMatch;
  for (IntToPtrInst* cast : allOf<IntToPtrInst>(kernel)) {
    Value* pointer = nullptr;
    if (!isGenericPointer(cast) || !match(cast->getOperand(0), m_PtrToInt(m_Value(pointer))) ||
        !cast->getSrcTy()->isIntegerTy(64) || addressSpaceOf(pointer) != kGlobal)
      continue;
    replaceAndErase(cast, IRBuilder<>(cast).CreateAddrSpaceCast(pointer, cast->getType()));
  }
}

// Whether the address of shared or private memory may come back from memory or from an integer.
bool localAddressesEscape(Function& kernel) {
  expandConstantExpressions(kernel);
  return any_of(allOf<CastInst>(kernel), [](CastInst* cast) {
    if (!cast->getSrcTy()->isPointerTy()) return false;
    const unsigned space = addressSpaceOf(cast->getOperand(0));
    if (space != kPrivate && space != kShared) return false;
    return isa<PtrToIntInst>(cast) ||
           PointerMayBeCaptured(cast, /*ReturnCaptures=*/true, /*StoreCaptures=*/true);
  });
}

// The host can put only global addresses in an argument.
bool isFromHost(const Instruction& source) {
  const auto* load = dyn_cast<LoadInst>(isa<IntToPtrInst>(source) ? source.getOperand(0) : &source);
  const auto* parameter =
      load ? dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand())) : nullptr;
  return parameter && parameter->hasByValAttr() && parameter->onlyReadsMemory();
}

// Generic and global addresses of global memory are the same number on every driver.
void makeGlobal(Instruction& source) {
  Type* generic = source.getType();
  source.mutateType(PointerType::get(source.getContext(), kGlobal));
  auto* cast = new AddrSpaceCastInst(&source, generic, "", source.getNextNode());
  for (Use& use : make_early_inc_range(source.uses()))
    if (use.getUser() != cast) use.set(cast);
}

void inferOnce(Module& module) {
  Analyses().run(module, "function(sroa,infer-address-spaces,instsimplify,dce)");
}

void infer(Module& module, bool throughLocals) {
  for (Function* kernel : kernelsOf(module)) foldCastsThroughIntegers(*kernel);
  inferOnce(module);
  for (Function* kernel : kernelsOf(module)) {
    const bool allGlobal = !localAddressesEscape(*kernel);
    for (Instruction* source : allOf(*kernel)) {
      if (!isa<LoadInst, IntToPtrInst>(source) || !isGenericPointer(source)) continue;
      const auto* load = dyn_cast<LoadInst>(source);
      const bool isLocal = load && isa<AllocaInst>(getUnderlyingObject(load->getPointerOperand()));
      if ((throughLocals || !isLocal) && (allGlobal || isFromHost(*source))) makeGlobal(*source);
    }
  }
  inferOnce(module);
}

// Leaves pointers held in local variables alone: SROA may yet trace them, which tells more.
void inferAddressSpaces(Module& module) { infer(module, /*throughLocals=*/false); }

void settleAddressSpaces(Module& module) { infer(module, /*throughLocals=*/true); }

const RegisterPass kInferAddressSpaces("chip-infer-address-spaces", inferAddressSpaces);
const RegisterPass kSettleAddressSpaces("chip-settle-address-spaces", settleAddressSpaces);

}  // namespace
}  // namespace chip::passes
