// Gives one allocation to local arrays whose lifetimes do not overlap. Lifetime markers do not
// survive SPIR-V, so no driver could do it.
//
//   %a = alloca [300 x i32]; %b = alloca [200 x i32]   =>   %a = alloca [300 x i32]
#include <llvm/Analysis/StackLifetime.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/pass.h"

namespace chip::passes {
namespace {

// Below this much in all, drivers may keep the arrays in registers, each by itself.
constexpr uint64_t kLeastTotalBytes = 1024;

uint64_t sizeOf(const AllocaInst* array) {
  return *array->getAllocationSize(array->getDataLayout());
}

Type* elementOf(const AllocaInst* array) {
  Type* type = array->getAllocatedType();
  while (type->isArrayTy()) type = type->getArrayElementType();
  return type;
}

struct Slot {
  AllocaInst* largest;
  StackLifetime::LiveRange inUse;
};

void overlay(Function& function) {
  std::vector<AllocaInst*> arrays = allOf<AllocaInst>(function);
  erase_if(arrays, [](const AllocaInst* array) { return !array->isStaticAlloca(); });
  uint64_t totalBytes = 0;
  for (const AllocaInst* array : arrays) totalBytes += sizeOf(array);
  if (arrays.size() < 2 || totalBytes < kLeastTotalBytes) return;
  std::ranges::stable_sort(arrays, std::greater(), sizeOf);

  const std::vector<const AllocaInst*> analysed(arrays.begin(), arrays.end());
  StackLifetime lifetimes(function, analysed, StackLifetime::LivenessType::May);
  lifetimes.run();
  std::vector<Slot> slots;
  std::vector<std::pair<AllocaInst*, AllocaInst*>> replacements;
  for (AllocaInst* array : arrays) {
    const StackLifetime::LiveRange& range = lifetimes.getLiveRange(array);
    const auto isFree = [&](const Slot& slot) { return !slot.inUse.overlaps(range); };
    // Accesses of one size vectorise better.
    auto slot = find_if(slots, [&](const Slot& candidate) {
      return elementOf(candidate.largest) == elementOf(array) && isFree(candidate);
    });
    if (slot == slots.end() && sizeOf(array) >= kLeastTotalBytes / 4) slot = find_if(slots, isFree);
    if (slot == slots.end()) {
      slots.push_back({array, range});
    } else {
      slot->inUse.join(range);
      replacements.emplace_back(array, slot->largest);
    }
  }

  for (Instruction* marker : allOf(function))
    if (marker->isLifetimeStartOrEnd()) marker->eraseFromParent();
  for (const auto& [array, largest] : replacements) {
    largest->setAlignment(std::max(largest->getAlign(), array->getAlign()));
    if (array->comesBefore(largest)) largest->moveBefore(array);
    replaceAndErase(array, largest);
  }
}

void overlayLocalArrays(Module& module) {
  for (Function* function : definitionsOf(module)) overlay(*function);
}

const RegisterPass kPass("chip-overlay-local-arrays", overlayLocalArrays);

}  // namespace
}  // namespace chip::passes
