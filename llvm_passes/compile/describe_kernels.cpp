// Records what the runtime must know about each kernel without reading its code.
//
//   define spir_kernel void @k(ptr addrspace(1) %p)
// gains
//   !spirv.SourceExtension = !{"chip kernel.k ... {\"arguments\": [...], \"usesBarriers\": ...}"}
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "analysis/divergence.h"
#include "analysis/parameter_fields.h"
#include "analysis/waits.h"
#include "analysis/wrapped_indices.h"
#include "checker/accesses.h"
#include "code/description_text.h"
#include "code/hash.h"
#include "code/records.h"
#include "common/amd_imports.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/narrow_atomics.h"
#include "common/optional_instructions.h"
#include "common/pass.h"
#include "support/text.h"

namespace chip::passes {
namespace {

using code::KernelDescription;

SetVector<GlobalValue*> globalsUsedBy(Function& function) {
  SetVector<GlobalValue*> globals;
  for (Instruction& instruction : instructions(function)) {
    for (Value* operand : instruction.operands())
      if (auto* global = dyn_cast<GlobalValue>(operand)) globals.insert(global);
  }
  return globals;
}

// Totals for a function and everything that it calls.
struct Summary {
  std::string hash;
  uint64_t privateBytes = 0;  // on its deepest chain of calls
};
using Summaries = DenseMap<Function*, Summary>;

// Leaves out other functions and all names, so that editing one kernel keeps the others in the
// cache.
std::string hashOf(Function& function, const Summaries& callees) {
  Module alone("", function.getContext());
  ValueToValueMapTy copies;
  for (GlobalValue* global : globalsUsedBy(function)) {
    if (auto* callee = dyn_cast<Function>(global)) {
      copies[global] = Function::Create(
          callee->getFunctionType(), GlobalValue::ExternalLinkage,
          callee->isDeclaration() ? callee->getName() : callees.at(callee).hash, alone);
    } else {
      auto* copy = new GlobalVariable(alone, global->getValueType(), false,
                                      GlobalValue::ExternalLinkage, nullptr, "");
      copy->setAlignment(cast<GlobalVariable>(global)->getAlign());
      copies[global] = copy;
    }
  }
  Function* copy = Function::Create(function.getFunctionType(), function.getLinkage(), "", alone);
  for (auto [original, parameter] : zip(function.args(), copy->args()))
    copies[&original] = &parameter;
  SmallVector<ReturnInst*> returns;
  CloneFunctionInto(copy, &function, copies, CloneFunctionChangeType::DifferentModule, returns);

  std::string text;
  raw_string_ostream(text) << alone;
  return code::hashOf(text);
}

Summary summarise(Function& function, const Summaries& callees) {
  Summary summary{hashOf(function, callees)};
  for (CallInst* call : allOf<CallInst>(function)) {
    if (Function* callee = definedCalleeOf(call))
      summary.privateBytes = std::max(summary.privateBytes, callees.at(callee).privateBytes);
  }
  for (const AllocaInst* local : allOf<AllocaInst>(function))
    summary.privateBytes +=
        alignTo(*local->getAllocationSize(local->getDataLayout()), local->getAlign());
  return summary;
}

uint32_t numberIn(Attribute attribute) {
  uint32_t number = 0;
  if (attribute.isValid()) attribute.getValueAsString().getAsInteger(10, number);
  return number;
}

void describeParameter(const Argument& parameter, KernelDescription& description) {
  using Kind = code::Argument::Kind;
  const AttributeSet attributes =
      parameter.getParent()->getAttributes().getParamAttrs(parameter.getArgNo());
  const DataLayout& layout = parameter.getParent()->getDataLayout();
  if (attributes.hasAttribute(kHiddenParameterAttribute)) {
    const StringRef role = attributes.getAttribute(kHiddenParameterAttribute).getValueAsString();
    description.usesVariables |= role == kVariablesParameter;
    description.usesConstants |= role == kConstantsParameter;
    description.usesDynamicShared |= role == kDynamicSharedParameter;
  } else if (Type* type = parameter.getParamByValType()) {
    description.arguments.push_back({Kind::Struct,
                                     static_cast<uint32_t>(layout.getTypeAllocSize(type)),
                                     numberIn(attributes.getAttribute(kSourceAlignmentAttribute))});
  } else {
    const uint32_t size = layout.getTypeAllocSize(parameter.getType());
    description.arguments.push_back(
        {parameter.getType()->isPointerTy() ? Kind::Pointer : Kind::Value, size, size});
    description.usesDoubles |= parameter.getType()->isDoubleTy();
  }
}

bool isIndirect(const Value* address) {
  if (!address->getType()->isPointerTy()) return false;
  if (addressSpaceOf(address) != kGlobal && addressSpaceOf(address) != kGeneric) return false;
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  return !all_of(objects,
                 IsaPred<Argument, AllocaInst, GlobalVariable, ConstantPointerNull, UndefValue>);
}

const Value* addressAccessedBy(const Instruction& instruction) {
  return isAtomicCall(&instruction) ? instruction.getOperand(0)
                                    : getLoadStorePointerOperand(&instruction);
}

bool followsIndirectPointer(const Instruction& instruction) {
  if (definedCalleeOf(&instruction)) return any_of(cast<CallInst>(instruction).args(), isIndirect);
  const Value* address = addressAccessedBy(instruction);
  return address && isIndirect(address);
}

bool isIndirectOnlyForMessages(Function& kernel) {
  if (kernel.hasFnAttribute(kPrintsStringsAttribute)) return false;
  Functions pending;
  pending.insert(&kernel);
  for (size_t next = 0; next < pending.size(); ++next) {
    for (const Instruction& instruction : instructions(pending[next])) {
      if (followsIndirectPointer(instruction)) return false;
      Function* callee = definedCalleeOf(&instruction);
      if (callee && !sendsMessages(*callee)) pending.insert(callee);
    }
  }
  return true;
}

bool holdsDoubles(const Type* type) {
  return type->isDoubleTy() || any_of(type->subtypes(), holdsDoubles);
}

void describeInstruction(const Instruction& instruction, KernelDescription& description) {
  description.usesBarriers |= isBarrier(&instruction);
  description.usesWarps |= isWarpOperation(&instruction) || calleeNameOf(&instruction) == kLaneId;
  description.usesClocks |= calleeNameOf(&instruction) == kClock;
  description.usesDotProducts |= calleeNameOf(&instruction) == kDotBytes;
  description.permutesBytes |= calleeNameOf(&instruction) == kPermuteBytes;
  description.roundsToBfloat16 |= calleeNameOf(&instruction) == kRoundToBfloat16;
  description.usesOptionalInstructions |= isOptionalInstruction(&instruction);
  description.usesMathFunctions |= callsMathFunction(&instruction);
  description.hasDoubleMathInCalls |= callsMathFunction(&instruction) &&
                                      instruction.getType()->isDoubleTy() &&
                                      !isKernel(*instruction.getFunction());
  description.usesNativeMath |= spirvNameOf(&instruction).starts_with(kNativeMathPrefix);
  const auto isHalf = [](const Value* value) { return value->getType()->isHalfTy(); };
  description.usesHalves |= isHalf(&instruction) || any_of(instruction.operands(), isHalf);
  description.usesWrappingCounts |= isWrappingCount(&instruction);
  if (isNarrowAdd(&instruction)) {
    description.usesNarrowAtomicAdd = true;
    description.usesHalves |= narrowFormatOf(cast<CallInst>(instruction)) == NarrowFormat::Half;
  }
  if (spirvNameOf(&instruction) == "AtomicFAddEXT") {
    (instruction.getType()->isDoubleTy() ? description.usesDoubleAtomicAdd
                                         : description.usesFloatAtomicAdd) = true;
  }
  const Value* address = addressAccessedBy(instruction);
  description.bypassesCaches |=
      address && is_contained({kGlobal, kGeneric}, addressSpaceOf(address)) &&
      (instruction.isVolatile() ||
       is_contained({"AtomicLoad", "AtomicStore"}, spirvNameOf(&instruction)));
  description.usesIndirectPointers |= followsIndirectPointer(instruction);

  description.usesDoubles |= instruction.getType()->isDoubleTy();
  for (const Value* operand : instruction.operands())
    description.usesDoubles |= operand->getType()->isDoubleTy();
  if (const auto* element = dyn_cast<GetElementPtrInst>(&instruction))
    description.usesDoubles |= holdsDoubles(element->getSourceElementType());
  if (const auto* local = dyn_cast<AllocaInst>(&instruction))
    description.usesDoubles |= holdsDoubles(local->getAllocatedType());
  if (calleeNameOf(&instruction) == kStack)
    description.leastStackBytes = cast<ConstantInt>(instruction.getOperand(0))->getZExtValue();
}

bool hasLoops(const Function& function) {
  SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
  FindFunctionBackedges(function, backEdges);
  return !backEdges.empty();
}

KernelDescription describe(Function& kernel, const Summary& summary) {
  KernelDescription description;
  description.hash = summary.hash;
  description.privateBytes = summary.privateBytes;
  description.maxBlockThreads = numberIn(kernel.getFnAttribute(kMaxBlockThreadsAttribute));
  description.flushesDenormals = kernel.hasFnAttribute(kFlushDenormalsAttribute);
  description.hasImpliedWarpBarriers = kernel.hasFnAttribute(kImpliedBarriersAttribute);
  description.usesGridSync = kernel.hasFnAttribute(kGridSyncAttribute);
  description.followedPointers = followedPointersOf(kernel);
  const auto followedExcept = [&](const std::vector<code::FollowedPointer>& some) {
    std::vector<code::FollowedPointer> rest = description.followedPointers;
    std::erase_if(rest, [&](const auto& pointer) { return is_contained(some, pointer); });
    return rest;
  };
  description.readOnlyPointers = followedExcept(writtenPointersOf(kernel));
  description.alternativePointers = followedExcept(solePointersOf(kernel));
  description.integers = integersWorthKnowing(kernel, description.followedPointers);
  description.signallingPointers = signallingPointersOf(kernel);
  description.atomicPointers = atomicPointersOf(kernel);
  description.hasUntracedAtomics = hasUntracedAtomics(kernel);
  description.isIndirectOnlyForMessages = isIndirectOnlyForMessages(kernel);
  description.hasDivergentBarriers = !divergentBranchesOver(kernel, isBarrier).empty();

  for (const Argument& parameter : kernel.args()) describeParameter(parameter, description);
  for (Function* function : functionsReachedFrom(kernel)) {
    description.instructions += function->getInstructionCount();
    description.hasWaits |= hasWaits(*function);
    description.widensWrappedIndex |= widensWrappedIndex(*function);
    description.hasLoops |= hasLoops(*function);
    description.hasCalls |= function != &kernel;
    for (const Instruction& instruction : instructions(function))
      describeInstruction(instruction, description);
  }
  for (GlobalValue* global : globalsUsedBy(kernel)) {
    const auto* variable = dyn_cast<GlobalVariable>(global);
    if (!variable) continue;
    description.usesDoubles |= holdsDoubles(variable->getValueType());
    description.staticSharedBytes =
        alignTo(description.staticSharedBytes, variable->getAlign().valueOrOne()) +
        kernel.getDataLayout().getTypeAllocSize(variable->getValueType());
  }
  return description;
}

void describeKernels(Module& module) {
  addRecord(module, code::kVersionKey, code::kFormatVersions.back());
  Summaries summaries;
  for (Function* function : calleesFirst(module))
    summaries.try_emplace(function, summarise(*function, summaries));
  for (Function* kernel : kernelsOf(module)) {
    addRecord(module, concat(code::kKernelKeyPrefix, kernel->getName().str()),
              code::toText(describe(*kernel, summaries.at(kernel))));
  }
}

const RegisterPass kPass("chip-describe-kernels", describeKernels);

}  // namespace
}  // namespace chip::passes
