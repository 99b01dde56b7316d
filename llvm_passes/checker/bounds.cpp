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

SmallVector<Argument*> pointerParametersOf(Function& function) {
  return to_vector(make_filter_range(make_pointer_range(function.args()), [](Argument* parameter) {
    return parameter->getType()->isPointerTy();
  }));
}

// The index of a pointer's first bounds parameter. All the bounds parameters come last.
unsigned boundsPositionOf(Argument& pointer) {
  const SmallVector<Argument*> pointers = pointerParametersOf(*pointer.getParent());
  return pointer.getParent()->arg_size() -
         kParts.size() * (pointers.end() - find(pointers, &pointer));
}

}  // namespace

void addBoundsParameters(Function*& function) {
  for (size_t left = kParts.size() * pointerParametersOf(*function).size(); left > 0; --left)
    appendParameter(function, Type::getInt64Ty(function->getContext()));
}

Argument* checkParameter(Function& kernel, const code::KernelDescription& description,
                         code::CheckArgument which) {
  return kernel.getArg(description.arguments.size() - code::kCheckArgumentCount + which);
}

Value* loadLaunchWord(Function& kernel, const code::KernelDescription& description,
                      uint64_t byteOffset) {
  IRBuilder<> builder = builderAtStart(kernel);
  Value* address = builder.CreateConstInBoundsGEP1_64(
      builder.getInt64Ty(), checkParameter(kernel, description, code::kCheckedLaunch),
      byteOffset / sizeof(uint64_t));
  return builder.CreateAlignedLoad(builder.getInt64Ty(), address, Align(8));
}

BoundsTracker::BoundsTracker(Function& function, const code::KernelDescription& description)
    : function_(function),
      description_(description),
      word_(Type::getInt64Ty(function.getContext())) {
  for (AllocaInst* local : allOf<AllocaInst>(function))
    if (PointerMayBeCaptured(local, true, true)) escapingVariables_.push_back(local);
  if (!isKernel(function)) {
    for (Argument* pointer : pointerParametersOf(function)) {
      for (const auto [i, part] : enumerate(kParts))
        known_[pointer].*part = function.getArg(boundsPositionOf(*pointer) + i);
    }
    return;
  }
  for (GlobalVariable& variable : function.getParent()->globals()) {
    if (variable.getAddressSpace() != kShared) continue;
    // So that the aligned word that holds a narrow atomic does not start before the variable.
    variable.setAlignment(std::max(variable.getAlign().valueOrOne(), Align(4)));
    escapingVariables_.push_back(&variable);
  }
  for (Argument* pointer : pointerParametersOf(function))
    if (addressSpaceOf(pointer) == kShared) escapingVariables_.push_back(pointer);
}

void BoundsTracker::passBounds(CallInst& call) {
  for (Argument* pointer : pointerParametersOf(*call.getCalledFunction())) {
    const Bounds bounds = of(call.getArgOperand(pointer->getArgNo()));
    for (const auto [i, part] : enumerate(kParts))
      call.setArgOperand(boundsPositionOf(*pointer) + i, bounds.*part);
  }
}

Value* BoundsTracker::launchWord(uint64_t byteOffset) {
  Value*& value = launchWords_[byteOffset];
  if (!value) value = loadLaunchWord(function_, description_, byteOffset);
  return value;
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
  const DataLayout& layout = function_.getDataLayout();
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
  IRBuilder<> builder = builderAtStart(function_);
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

bool BoundsTracker::mayLeaveBounds(Value* address) {
  return any_of(rootsOf(address), [&](Value* root) {
    const auto* origin = dyn_cast<ConstantInt>(of(root).origin);
    return !origin || origin->getValue()[0];
  });
}

bool BoundsTracker::readsKnownVariable(const Access& access) const {
  int64_t offset = 0;
  const auto* state = dyn_cast<Argument>(
      GetPointerBaseWithConstantOffset(access.address, offset, function_.getDataLayout()));
  return isKernel(function_) && access.kind == code::AccessKind::Read && state &&
         addressSpaceOf(state) == kGlobal && state->getArgNo() >= description_.arguments.size();
}

SmallVector<Value*> BoundsTracker::variablesInReachOf(const Value* address) const {
  return to_vector(make_filter_range(escapingVariables_, [&](const Value* variable) {
    return is_contained({unsigned{kGeneric}, addressSpaceOf(variable)}, addressSpaceOf(address));
  }));
}

}  // namespace chip::passes
