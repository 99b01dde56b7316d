#include "checker/accesses.h"

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include "analysis/parameter_fields.h"
#include "common/atomics.h"
#include "common/calls.h"
#include "common/kernels.h"

namespace chip::passes {
namespace {

// A narrow atomic accesses the aligned word that holds it, which may pass the object's end. See
// emitAtomicUpdate.
bool isRoundedDown(Value* address) {
  using namespace PatternMatch;
  while (auto* cast = dyn_cast<BitCastInst>(address)) address = cast->getOperand(0);
  return match(address, m_PtrAdd(m_Value(), m_Neg(m_And(m_Value(), m_SpecificInt(3)))));
}

}  // namespace

std::vector<Access> accessesOf(Function& function) {
  using enum code::AccessKind;
  const auto sizeOf = [&](const Value* value) {
    return function.getDataLayout().getTypeStoreSize(value->getType()).getFixedValue();
  };
  std::vector<Access> accesses;
  for (Instruction& instruction : instructions(function)) {
    if (auto* load = dyn_cast<LoadInst>(&instruction)) {
      accesses.push_back({load, load->getPointerOperand(), Read, sizeOf(load)});
    } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
      accesses.push_back({store, store->getPointerOperand(), Write, sizeOf(store->getOperand(0))});
    } else if (isAtomicCall(&instruction)) {
      Value* address = instruction.getOperand(0);
      Value* value = instruction.getType()->isVoidTy() ? instruction.getOperand(3) : &instruction;
      accesses.push_back(
          {&instruction, address, Atomic, isRoundedDown(address) ? 1 : sizeOf(value)});
    }
  }
  return accesses;
}

SmallVector<Value*> rootsOf(Value* address) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  return to_vector(map_range(objects, [](const Value* root) { return const_cast<Value*>(root); }));
}

std::optional<code::FollowedPointer> placeInParameters(Value* root) {
  if (auto* cast = dyn_cast<IntToPtrInst>(root)) root = cast->getOperand(0);
  if (!root->getType()->isPointerTy() && !root->getType()->isIntegerTy(64)) return std::nullopt;
  const auto field = fieldOf(root);
  if (!field) return std::nullopt;
  return code::FollowedPointer{field->argument, field->offset};
}

std::optional<size_t> followedIndexOf(Value* root, const code::KernelDescription& kernel) {
  const auto place = placeInParameters(root);
  const auto& followed = kernel.followedPointers;
  const auto found = place ? find(followed, *place) : followed.end();
  return found == followed.end() ? std::nullopt : std::optional(found - followed.begin());
}

namespace {

using AccessFilter = function_ref<bool(const Access&)>;

// The roots of the addresses that each function accesses, itself or in those that it calls.
class FollowedRoots {
 public:
  explicit FollowedRoots(AccessFilter counts) : counts_(counts) {}

  const SetVector<Value*>& of(Function& function) {
    if (const auto known = roots_.find(&function); known != roots_.end()) return known->second;
    SetVector<Value*> roots;
    for (const Access& access : accessesOf(function))
      if (counts_(access)) roots.set_union(rootsOf(access.address));
    for (CallInst* call : allOf<CallInst>(function)) {
      Function* callee = definedCalleeOf(call);
      if (!callee) continue;
      for (Argument& parameter : callee->args())
        if (of(*callee).contains(&parameter))
          roots.set_union(rootsOf(call->getArgOperand(parameter.getArgNo())));
    }
    return roots_[&function] = std::move(roots);
  }

 private:
  AccessFilter counts_;
  DenseMap<Function*, SetVector<Value*>> roots_;
};

bool followsUnknownPointer(Function& kernel, FollowedRoots& followed) {
  const auto isUnknown = [](Value* root) {
    return !isa<Constant, Argument, AllocaInst>(root) && !placeInParameters(root);
  };
  return any_of(functionsReachedFrom(kernel),
                [&](Function* function) { return any_of(followed.of(*function), isUnknown); });
}

std::vector<code::FollowedPointer> pointersFollowedBy(Function& kernel, AccessFilter counts) {
  FollowedRoots followed(counts);
  SetVector<Value*> roots = followed.of(kernel);
  const bool followsUnknown = followsUnknownPointer(kernel, followed);
  // A parameter that escapes may be that unknown pointer.
  for (Argument& parameter : kernel.args()) {
    if (followsUnknown && parameter.getType()->isPointerTy() &&
        PointerMayBeCaptured(&parameter, true, true))
      roots.insert(&parameter);
  }
  std::vector<code::FollowedPointer> pointers;
  for (Value* root : roots) {
    const auto place = placeInParameters(root);
    if (place && !is_contained(pointers, *place) &&
        !kernel.getAttributes().hasParamAttr(place->argument, kHiddenParameterAttribute))
      pointers.push_back(*place);
  }
  return pointers;
}

bool isProgramsAtomic(const Access& access) {
  return access.kind == code::AccessKind::Atomic && addressSpaceOf(access.address) != kShared &&
         !sendsMessages(*access.instruction->getFunction());
}

bool writesGlobalMemory(const Access& access) {
  return access.kind != code::AccessKind::Read &&
         !is_contained({kShared, kPrivate}, addressSpaceOf(access.address));
}

bool isSystemFence(const Instruction& instruction) {
  return spirvNameOf(&instruction) == "MemoryBarrier" &&
         cast<ConstantInt>(instruction.getOperand(0))->equalsInt(uint64_t(Scope::System));
}

}  // namespace

std::vector<code::FollowedPointer> followedPointersOf(Function& kernel) {
  return pointersFollowedBy(kernel, [](const Access&) { return true; });
}

std::vector<code::FollowedPointer> writtenPointersOf(Function& kernel) {
  return pointersFollowedBy(kernel, writesGlobalMemory);
}

std::vector<code::FollowedPointer> solePointersOf(Function& kernel) {
  return pointersFollowedBy(
      kernel, [](const Access& access) { return rootsOf(access.address).size() == 1; });
}

bool hasUntracedWrites(Function& kernel, const code::KernelDescription& description) {
  FollowedRoots written(writesGlobalMemory);
  const auto isUntraced = [&](Value* root) {
    return !isa<AllocaInst, GlobalVariable>(root) && !followedIndexOf(root, description);
  };
  return followsUnknownPointer(kernel, written) || any_of(written.of(kernel), isUntraced);
}

std::vector<code::FollowedPointer> atomicPointersOf(Function& kernel) {
  return pointersFollowedBy(kernel, isProgramsAtomic);
}

bool hasUntracedAtomics(Function& kernel) {
  FollowedRoots followed(isProgramsAtomic);
  return followsUnknownPointer(kernel, followed);
}

std::vector<code::FollowedPointer> signallingPointersOf(Function& kernel) {
  const bool hasSystemFence = any_of(functionsReachedFrom(kernel), [](Function* function) {
    return any_of(instructions(function), isSystemFence);
  });
  return pointersFollowedBy(kernel, [&](const Access& access) {
    const auto* atomic = dyn_cast<CallInst>(access.instruction);
    return hasSystemFence ||
           (atomic ? scopeOfCall(*atomic) == Scope::System : access.instruction->isVolatile());
  });
}

}  // namespace chip::passes
