// Moves the scopes that the headers attach to addresses onto the atomics that use them. An atomic
// without one keeps the widest scope. Additions of 16-bit floats, and counts that wrap, become
// atomics here.
//
//   atomicrmw add ptr (call @__chip_with_scope(%p, 3)), i32 1
// becomes
//   atomicrmw add ptr %p, i32 1 syncscope("block")
#include <llvm/ADT/TypeSwitch.h>

#include "common/atomics.h"
#include "common/narrow_atomics.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// Clang's __HIP_MEMORY_SCOPE_WORKGROUP and __HIP_MEMORY_SCOPE_AGENT.
constexpr uint64_t kHipBlockScope = 3;
constexpr uint64_t kHipDeviceScope = 4;

Scope scopeFromHip(const Value* hipScope) {
  const auto* number = dyn_cast<ConstantInt>(hipScope);
  if (!number || number->getZExtValue() > kHipDeviceScope) return Scope::System;
  return number->getZExtValue() <= kHipBlockScope ? Scope::Block : Scope::Device;
}

void readAtomicScopes(Module& module) {
  for (CallInst* marker : callsTo(module, "__chip_with_scope")) {
    const auto scope = syncScopeOf(module.getContext(), scopeFromHip(marker->getArgOperand(1)));
    for (User* user : marker->users()) {
      TypeSwitch<User*>(user).Case<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(
          [&](auto* access) {
            if (access->isAtomic()) access->setSyncScopeID(scope);
          });
    }
    replaceAndErase(marker, marker->getArgOperand(0));
  }
  for (const char* name : {"__chip_atomic_wrap32", "__chip_atomic_wrap64"}) {
    for (CallInst* count : callsTo(module, name)) {
      replaceAndErase(
          count, IRBuilder<>(count).CreateAtomicRMW(
                     wrappingOperationOf(*count), count->getArgOperand(0), count->getArgOperand(1),
                     {}, AtomicOrdering::Monotonic,
                     syncScopeOf(module.getContext(), scopeFromHip(count->getArgOperand(3)))));
    }
  }
  for (const char* name : {"__chip_atomic_add_single", "__chip_atomic_add_pair"}) {
    for (CallInst* add : callsTo(module, name)) {
      IRBuilder<> builder(add);
      const bool isHalf = cast<ConstantInt>(add->getArgOperand(2))->isOne();
      replaceAndErase(add,
                      emitNarrowAddInstruction(builder, add->getArgOperand(0),
                                               isHalf ? NarrowFormat::Half : NarrowFormat::Bfloat16,
                                               add->getArgOperand(1)));
    }
  }
}

const RegisterPass kPass("chip-read-atomic-scopes", readAtomicScopes);

}  // namespace
}  // namespace chip::passes
