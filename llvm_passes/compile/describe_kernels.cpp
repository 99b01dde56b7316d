// Records what the runtime must know about each kernel without reading its code.
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "analysis/divergence.h"
#include "analysis/lockstep.h"
#include "checker/accesses.h"
#include "code/description_text.h"
#include "code/hash.h"
#include "code/records.h"
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "support/text.h"

namespace chip::passes {
namespace {

using code::KernelDescription;

SetVector<GlobalValue*> globalsUsedBy(Function& kernel) {
  SetVector<GlobalValue*> globals;
  for (Instruction& instruction : instructions(kernel)) {
    for (Value* operand : instruction.operands())
      if (auto* global = dyn_cast<GlobalValue>(operand)) globals.insert(global);
  }
  return globals;
}

// Of the kernel alone, so that editing one kernel leaves its neighbours in the cache.
std::string hashOf(Function& kernel) {
  Module alone("", kernel.getContext());
  ValueToValueMapTy copies;
  for (GlobalValue* global : globalsUsedBy(kernel)) {
    if (auto* variable = dyn_cast<GlobalVariable>(global)) {
      auto* copy = new GlobalVariable(alone, variable->getValueType(), false,
                                      GlobalValue::ExternalLinkage, nullptr, "");
      copy->setAlignment(variable->getAlign());
      copies[global] = copy;
    } else {
      copies[global] = Function::Create(cast<Function>(global)->getFunctionType(),
                                        GlobalValue::ExternalLinkage, global->getName(), alone);
    }
  }
  Function* copy = Function::Create(kernel.getFunctionType(), kernel.getLinkage(), "", alone);
  for (auto [original, parameter] : zip(kernel.args(), copy->args()))
    copies[&original] = &parameter;
  SmallVector<ReturnInst*> returns;
  CloneFunctionInto(copy, &kernel, copies, CloneFunctionChangeType::DifferentModule, returns);
  std::string text;
  raw_string_ostream(text) << alone;
  return code::hashOf(text);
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
  if (addressSpaceOf(address) != kGlobal && addressSpaceOf(address) != kGeneric) return false;
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  return !all_of(objects,
                 IsaPred<Argument, AllocaInst, GlobalVariable, ConstantPointerNull, UndefValue>);
}

bool holdsDoubles(const Type* type) {
  return type->isDoubleTy() || any_of(type->subtypes(), holdsDoubles);
}

bool callsMathFunction(const Instruction& instruction) {
  StringRef name = spirvNameOf(&instruction);
  return name.consume_front("ocl_") && instruction.getType()->isFloatingPointTy() &&
         !is_contained({"fma", "fabs", "fmin", "fmax"}, name);
}

void describeInstruction(const Instruction& instruction, KernelDescription& description) {
  description.usesBarriers |= isBarrier(&instruction);
  description.usesWarps |= isWarpOperation(&instruction) || calleeNameOf(&instruction) == kLaneId;
  description.usesClocks |= calleeNameOf(&instruction) == kClock;
  description.usesMathFunctions |= callsMathFunction(instruction);
  description.usesNativeMath |= spirvNameOf(&instruction).starts_with(kNativeMathPrefix);
  const auto isHalf = [](const Value* value) { return value->getType()->isHalfTy(); };
  description.usesHalves |= isHalf(&instruction) || any_of(instruction.operands(), isHalf);
  if (spirvNameOf(&instruction) == "AtomicFAddEXT") {
    (instruction.getType()->isDoubleTy() ? description.usesDoubleAtomicAdd
                                         : description.usesFloatAtomicAdd) = true;
  }
  const Value* address = isAtomicCall(&instruction) ? instruction.getOperand(0)
                                                    : getLoadStorePointerOperand(&instruction);
  description.usesIndirectPointers |= address && isIndirect(address);

  description.usesDoubles |= instruction.getType()->isDoubleTy();
  for (const Value* operand : instruction.operands())
    description.usesDoubles |= operand->getType()->isDoubleTy();
  if (const auto* element = dyn_cast<GetElementPtrInst>(&instruction))
    description.usesDoubles |= holdsDoubles(element->getSourceElementType());
  if (const auto* local = dyn_cast<AllocaInst>(&instruction)) {
    description.usesDoubles |= holdsDoubles(local->getAllocatedType());
    description.privateBytes +=
        alignTo(*local->getAllocationSize(local->getDataLayout()), local->getAlign());
  }
}

bool hasLoops(const Function& kernel) {
  SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
  FindFunctionBackedges(kernel, backEdges);
  return !backEdges.empty();
}

KernelDescription describe(Function& kernel) {
  KernelDescription description;
  description.hash = hashOf(kernel);
  description.maxBlockThreads = numberIn(kernel.getFnAttribute(kMaxBlockThreadsAttribute));
  description.usesGridSync = kernel.hasFnAttribute(kGridSyncAttribute);
  description.followedPointers = followedPointersOf(kernel);
  description.hasLoops = hasLoops(kernel);
  description.hasDivergentBarriers = !divergentBranchesOver(kernel, isBarrier).empty();
  description.usesWarps = !unfencedExchangesOf(kernel).empty();
  for (const Argument& parameter : kernel.args()) describeParameter(parameter, description);
  for (const Instruction& instruction : instructions(kernel))
    describeInstruction(instruction, description);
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
  addRecord(module, code::kVersionKey, code::kFormatVersion);
  for (Function* kernel : kernelsOf(module)) {
    addRecord(module, concat(code::kKernelKeyPrefix, kernel->getName().str()),
              code::toText(describe(*kernel)));
  }
}

const RegisterPass kPass("chip-describe-kernels", describeKernels);

}  // namespace
}  // namespace chip::passes
