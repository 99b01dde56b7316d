#include "checker/bounds.h"

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>

#include <bit>

#include "common/kernels.h"

namespace chip::passes {
namespace {

using code::Provenance;

constexpr std::array kParts{&Bounds::offset, &Bounds::size, &Bounds::origin};

}  // namespace

BoundsTracker::BoundsTracker(Function& kernel, const code::KernelDescription& description)
    : kernel_(kernel), description_(description), word_(Type::getInt64Ty(kernel.getContext())) {
  for (GlobalVariable& variable : kernel.getParent()->globals()) {
    if (variable.getAddressSpace() != kShared) continue;
    // So that the word round a narrow atomic does not start before it.
    variable.setAlignment(std::max(variable.getAlign().valueOrOne(), Align(4)));
    escapingVariables_.push_back(&variable);
  }
  for (Argument& parameter : kernel.args()) {
    if (parameter.getType()->isPointerTy() && addressSpaceOf(&parameter) == kShared)
      escapingVariables_.push_back(&parameter);
  }
  for (AllocaInst* local : allOf<AllocaInst>(kernel))
    if (PointerMayBeCaptured(local, true, true)) escapingVariables_.push_back(local);
}

Argument* BoundsTracker::parameter(code::CheckArgument which) const {
  return kernel_.getArg(description_.arguments.size() - code::kCheckArgumentCount + which);
}

Value* BoundsTracker::launchWord(uint64_t byteOffset) {
  Value*& value = launchWords_[byteOffset];
  if (value) return value;
  IRBuilder<> builder = builderAtStart(kernel_);
  Value* address = builder.CreateConstInBoundsGEP1_64(word_, parameter(code::kCheckedLaunch),
                                                      byteOffset / sizeof(uint64_t));
  return value = builder.CreateAlignedLoad(word_, address, Align(8));
}

Bounds BoundsTracker::fixed(uint64_t size, Provenance provenance, uint64_t detail) const {
  const code::AccessWord origin{.provenance = provenance, .detail = detail};
  return {ConstantInt::get(word_, 0), ConstantInt::get(word_, size),
          ConstantInt::get(word_, std::bit_cast<uint64_t>(origin))};
}

Bounds BoundsTracker::ofFollowedPointer(size_t index) {
  using code::PointerBounds;
  const uint64_t start = sizeof(code::CheckedLaunchHeader) + index * sizeof(PointerBounds);
  Bounds bounds = fixed(0, Provenance::Argument, index);
  bounds.size = launchWord(start + offsetof(PointerBounds, size));
  if (description_.memoryChecks == code::MemoryChecks::WithinAllocation) return bounds;
  bounds.offset = launchWord(start + offsetof(PointerBounds, offset));
  bounds.origin = launchWord(start + offsetof(PointerBounds, origin));
  return bounds;
}

Bounds BoundsTracker::ofRoot(Value* root) {
  const DataLayout& layout = kernel_.getDataLayout();
  const auto variable = [&](Provenance provenance, uint64_t size) {
    return fixed(size, provenance, size);
  };
  if (isa<ConstantPointerNull, UndefValue>(root)) return fixed(0, Provenance::Null);
  if (auto* shared = dyn_cast<GlobalVariable>(root); shared && addressSpaceOf(root) == kShared)
    return variable(Provenance::Shared, layout.getTypeAllocSize(shared->getValueType()));
  if (auto* local = dyn_cast<AllocaInst>(root))
    return variable(Provenance::Local, *local->getAllocationSize(layout));
  auto* parameter = dyn_cast<Argument>(root);
  if (parameter && parameter->hasByValAttr())
    return variable(Provenance::Local, layout.getTypeAllocSize(parameter->getParamByValType()));
  if (parameter && addressSpaceOf(root) == kShared) {
    Bounds bounds = fixed(0, Provenance::DynamicShared);
    bounds.size = launchWord(offsetof(code::CheckedLaunchHeader, dynamicSharedBytes));
    return bounds;
  }
  const auto& followed = description_.followedPointers;
  if (const auto place = find(followed, placeInParameters(root)); place != followed.end())
    return ofFollowedPointer(place - followed.begin());

  Bounds bounds =
      fixed(0, addressSpaceOf(root) == kShared ? Provenance::UnknownShared : Provenance::Unknown);
  IRBuilder<> builder = builderAtStart(kernel_);
  if (auto* instruction = dyn_cast<Instruction>(root))
    builder.SetInsertPoint(*instruction->getInsertionPointAfterDef());
  bounds.offset = builder.CreatePtrToInt(root, word_);
  return bounds;
}

Bounds BoundsTracker::ofPhi(PHINode& phi) {
  Bounds bounds{};
  for (const auto part : kParts) bounds.*part = IRBuilder<>(&phi).CreatePHI(word_, 2);
  known_[&phi] = bounds;
  for (const auto [value, block] : zip(phi.incoming_values(), phi.blocks())) {
    const Bounds incoming = of(value);
    for (const auto part : kParts) cast<PHINode>(bounds.*part)->addIncoming(incoming.*part, block);
  }
  return bounds;
}

Bounds BoundsTracker::derive(Value* address) {
  if (auto* phi = dyn_cast<PHINode>(address)) return ofPhi(*phi);
  if (isa<AddrSpaceCastInst, BitCastInst>(address)) return of(cast<User>(address)->getOperand(0));
  if (auto* element = dyn_cast<GetElementPtrInst>(address)) {
    Bounds bounds = of(element->getPointerOperand());
    IRBuilder<> builder(element);
    Value* step =
        emitGEPOffset(&builder, element->getDataLayout(), element, /*NoAssumptions=*/true);
    bounds.offset = builder.CreateAdd(bounds.offset, step);
    return bounds;
  }
  if (auto* choice = dyn_cast<SelectInst>(address)) {
    Bounds bounds = of(choice->getTrueValue());
    const Bounds other = of(choice->getFalseValue());
    for (const auto part : kParts) {
      bounds.*part =
          IRBuilder<>(choice).CreateSelect(choice->getCondition(), bounds.*part, other.*part);
    }
    return bounds;
  }
  return ofRoot(address);
}

Bounds BoundsTracker::of(Value* address) {
  if (const auto found = known_.find(address); found != known_.end()) return found->second;
  const Bounds bounds = derive(address);
  return known_[address] = bounds;
}

bool BoundsTracker::mayStray(Value* address) {
  return any_of(rootsOf(address), [&](Value* root) {
    const auto* origin = dyn_cast<ConstantInt>(of(root).origin);
    return !origin || origin->getValue()[0];
  });
}

bool BoundsTracker::readsKnownVariable(const Access& access) const {
  int64_t offset = 0;
  const auto* state = dyn_cast<Argument>(
      GetPointerBaseWithConstantOffset(access.address, offset, kernel_.getDataLayout()));
  return access.kind == code::AccessKind::Read && state && addressSpaceOf(state) == kGlobal &&
         state->getArgNo() >= description_.arguments.size();
}

SmallVector<Value*> BoundsTracker::variablesInReachOf(const Value* address) const {
  return to_vector(make_filter_range(escapingVariables_, [&](const Value* variable) {
    return is_contained({unsigned{kGeneric}, addressSpaceOf(variable)}, addressSpaceOf(address));
  }));
}

}  // namespace chip::passes
