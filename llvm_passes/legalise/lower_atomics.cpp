// Leaves only relaxed atomics on 32 and 64 bits, with their scopes, and fences for any ordering.
// Left to itself the translator drops scopes, and lacks several operations.
//
//   store atomic i32 1, ptr %p release
// becomes
//   call @__spirv_MemoryBarrier(%scope, ...); call @__spirv_AtomicStore(%p, %scope, relaxed, 1)
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "common/atomics.h"
#include "common/narrow_atomics.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

class Lowering {
 public:
  Lowering(Instruction& atomic, Value* address, Type* type)
      : builder_(&atomic), address_(address), type_(type), scope_(scopeOf(atomic)) {
    bits_ = builder_.getIntNTy(atomic.getDataLayout().getTypeSizeInBits(type));
    if (bits_->getBitWidth() > 64) refuse(atomic, "no device has atomics on more than 64 bits");
  }

  void fenceIf(bool needed) {
    if (needed) emitFence(builder_, scope_);
  }

  Value* load() {
    if (needsEmulation()) {
      return builder_.CreateLoad(type_, address_,
                                 /*isVolatile=*/addressSpaceOf(address_) != kPrivate);
    }
    return fromBits(emitAtomic(builder_, "AtomicLoad", bits_, address_, scope_, {}));
  }

  void store(Value* value) {
    if (needsEmulation())
      builder_.CreateStore(value, address_, /*isVolatile=*/addressSpaceOf(address_) != kPrivate);
    else
      emitAtomic(builder_, "AtomicStore", bits_, address_, scope_, toBits(value));
  }

  Value* modify(AtomicRMWInst::BinOp operation, Value* value) {
    if (operation == AtomicRMWInst::Sub)
      return modify(AtomicRMWInst::Add, builder_.CreateNeg(value));
    if (operation == AtomicRMWInst::FSub)
      return modify(AtomicRMWInst::FAdd, builder_.CreateFNeg(value));
    if (is_contained({AtomicRMWInst::UIncWrap, AtomicRMWInst::UDecWrap}, operation) &&
        bits_->getBitWidth() == 32 && !needsEmulation())
      return callWrappingCount(builder_, operation, address_, scope_, value);
    const StringRef name = spirvOperationFor(operation);
    if (needsEmulation() || name.empty())
      return update(
          [&](Value* old) { return buildAtomicRMWValue(operation, builder_, old, value); });
    if (operation == AtomicRMWInst::FAdd)
      return emitAtomic(builder_, name, type_, address_, scope_, value);
    return fromBits(emitAtomic(builder_, name, bits_, address_, scope_, toBits(value)));
  }

  Value* addNarrow(NarrowFormat format, Value* bits) {
    if (addressSpaceOf(address_) != kPrivate)
      return callNarrowAdd(builder_, address_, format, bits);
    return update([&](Value* old) { return narrowSum(builder_, format, old, bits); });
  }

  std::pair<Value*, Value*> compareAndSwap(Value* expected, Value* value) {
    const auto swapped = [&](Value* old) {
      return builder_.CreateSelect(builder_.CreateICmpEQ(old, expected), value, old);
    };
    Value* old = needsEmulation()
                     ? update(swapped)
                     : fromBits(emitAtomic(builder_, "AtomicCompareExchange", bits_, address_,
                                           scope_, {toBits(value), toBits(expected)}));
    return {old, builder_.CreateICmpEQ(old, expected)};
  }

 private:
  // SPIR-V has no atomic for it: it is narrow, or no other thread can see it.
  bool needsEmulation() const {
    return bits_->getBitWidth() < 32 || addressSpaceOf(address_) == kPrivate;
  }

  Value* toBits(Value* value) { return builder_.CreateBitOrPointerCast(value, bits_); }
  Value* fromBits(Value* bits) { return builder_.CreateBitOrPointerCast(bits, type_); }

  Value* update(function_ref<Value*(Value*)> change) {
    if (addressSpaceOf(address_) != kPrivate)
      return emitAtomicUpdate(builder_, type_, address_, scope_, change);
    Value* old = load();
    store(change(old));
    return old;
  }

  IRBuilder<> builder_;
  Value* address_;
  Type* type_;
  Scope scope_;
  IntegerType* bits_;
};

// Runs `operation` between the fences that the ordering needs.
template <class Operation>
auto ordered(Instruction& atomic, Value* address, Type* type, AtomicOrdering ordering,
             Operation operation) {
  Lowering lowering(atomic, address, type);
  lowering.fenceIf(isReleaseOrStronger(ordering));
  auto result = operation(lowering);
  lowering.fenceIf(isAcquireOrStronger(ordering));
  return result;
}

void lower(Instruction& atomic) {
  Value* result = nullptr;
  if (auto* load = dyn_cast<LoadInst>(&atomic)) {
    result = ordered(atomic, load->getPointerOperand(), load->getType(), load->getOrdering(),
                     [](Lowering& lowering) { return lowering.load(); });
  } else if (auto* store = dyn_cast<StoreInst>(&atomic)) {
    Value* value = store->getValueOperand();
    ordered(atomic, store->getPointerOperand(), value->getType(), store->getOrdering(),
            [&](Lowering& lowering) { return lowering.store(value), nullptr; });
  } else if (auto* change = dyn_cast<AtomicRMWInst>(&atomic)) {
    result = ordered(atomic, change->getPointerOperand(), change->getType(), change->getOrdering(),
                     [&](Lowering& lowering) {
                       Value* value = change->getValOperand();
                       const std::optional<NarrowFormat> format = narrowFormatOf(*change);
                       return format ? lowering.addNarrow(*format, value)
                                     : lowering.modify(change->getOperation(), value);
                     });
  } else if (auto* swap = dyn_cast<AtomicCmpXchgInst>(&atomic)) {
    Value* value = swap->getNewValOperand();
    const auto [old, swapped] =
        ordered(atomic, swap->getPointerOperand(), value->getType(), swap->getMergedOrdering(),
                [&](Lowering& lowering) {
                  return lowering.compareAndSwap(swap->getCompareOperand(), value);
                });
    return replacePair(swap, old, swapped);
  } else if (cast<FenceInst>(atomic).getSyncScopeID() != SyncScope::SingleThread) {
    IRBuilder<> builder(&atomic);
    emitFence(builder, scopeOf(atomic));
  }
  replaceAndErase(&atomic, result);
}

void lowerAtomics(Module& module) {
  for (Instruction* instruction : allOf(module))
    if (instruction->isAtomic()) lower(*instruction);
}

const RegisterPass kPass("chip-lower-atomics", lowerAtomics);

}  // namespace
}  // namespace chip::passes
