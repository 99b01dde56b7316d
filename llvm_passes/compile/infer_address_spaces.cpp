// HIP's pointers are all generic, which is slow on GPUs and has crashed Intel's compiler. This runs
// LLVM's inference across calls, and tells it which loaded pointers must be global: all of them, if
// no shared or private address escapes in the kernel's call tree.
//
//   %p = load ptr addrspace(4), ptr %q    =>   %p = load ptr addrspace(1), ptr %q
//   store i32 1, ptr addrspace(4) %p           store i32 1, ptr addrspace(1) %p
#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include "common/analyses.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "compile/specialise_pointers.h"

namespace chip::passes {
namespace {

bool isGenericPointer(const Value* value) {
  return value->getType()->isPointerTy() && addressSpaceOf(value) == kGeneric;
}

// Clang makes a pointer parameter generic by way of an integer.
void foldCastsThroughIntegers(Function& function) {
  using namespace PatternMatch;
  for (IntToPtrInst* cast : allOf<IntToPtrInst>(function)) {
    Value* pointer = nullptr;
    if (!isGenericPointer(cast) || !match(cast->getOperand(0), m_PtrToInt(m_Value(pointer))) ||
        !cast->getSrcTy()->isIntegerTy(64) || addressSpaceOf(pointer) != kGlobal)
      continue;
    replaceAndErase(cast, IRBuilder<>(cast).CreateAddrSpaceCast(pointer, cast->getType()));
  }
}

// Whether the address of shared or private memory may come back from memory or from an integer.
bool localAddressesEscape(Function* function) {
  expandConstantExpressions(*function);
  return any_of(allOf<CastInst>(*function), [](CastInst* cast) {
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
  Type* global = PointerType::get(source.getContext(), kGlobal);
  const auto uses = to_vector(make_pointer_range(source.uses()));
  IRBuilder<> builder(source.getNextNode());
  if (!isa<CallInst>(source)) source.mutateType(global);
  Value* cast = builder.CreateAddrSpaceCast(builder.CreateAddrSpaceCast(&source, global), generic);
  for (Use* use : uses) use->set(cast);
}

// LLVM infers the address spaces only of pointers that are accessed or compared. So each argument
// gets a comparison, which is dead code.
void exposeArguments(Function& function) {
  for (CallInst* call : allOf<CallInst>(function)) {
    if (!definedCalleeOf(call)) continue;
    for (Value* argument : call->args())
      if (isGenericPointer(argument)) IRBuilder<>(call).CreateIsNull(argument);
  }
}

// Callers come first, so each function learns the address spaces of its arguments.
void inferOnce(Module& module) {
  const std::vector<Function*> functions = calleesFirst(module);
  for (Function* function : reverse(functions)) {
    for (Function* version : specialiseForPointers(function)) {
      exposeArguments(*version);
      Analyses().run(*version, "sroa,infer-address-spaces,instsimplify,dce");
    }
  }
}

Functions functionsThatMayLoadLocalAddresses(Module& module) {
  Functions escaping;
  for (Function* function : definitionsOf(module))
    if (localAddressesEscape(function)) escaping.insert(function);
  Functions affected;
  for (Function* function : withCallers(std::move(escaping)))
    if (isKernel(*function)) affected.set_union(functionsReachedFrom(*function));
  return affected;
}

void infer(Module& module, bool throughLocals) {
  for (Function* function : definitionsOf(module)) foldCastsThroughIntegers(*function);
  inferOnce(module);
  const Functions mixed = functionsThatMayLoadLocalAddresses(module);
  for (Function* function : definitionsOf(module)) {
    for (Instruction* source : allOf(*function)) {
      if (!isGenericPointer(source) ||
          (!isa<LoadInst, IntToPtrInst>(source) && !definedCalleeOf(source)))
        continue;
      const auto* load = dyn_cast<LoadInst>(source);
      const bool isLocal = load && isa<AllocaInst>(getUnderlyingObject(load->getPointerOperand()));
      if ((throughLocals || !isLocal) && (!mixed.contains(function) || isFromHost(*source)))
        makeGlobal(*source);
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
