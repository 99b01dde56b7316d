#include "code/variant.h"

#include "code/check_abi.h"
#include "code/code_object.h"
#include "code/fixed_shared.h"
#include "code/pointers_by_value.h"
#include "support/text.h"

namespace chip::code {

BuildPlan::BuildPlan(const KernelDescription& original, const Target& device,
                     const Variant& variant)
    : variant(variant),
      kernel(variant.memoryChecks == MemoryChecks::None
                 ? original
                 : withMemoryChecks(original, variant.memoryChecks)),
      target(device),
      entryPoint(code::entryPoint(kernel)),
      usesIndirectPointers(kernel.usesIndirectPointers || variant.pointersByValue) {
  target.blocks = variant.blocks;
  target.folds = variant.folds;
  target.boundsRegisters = variant.boundsRegisters;
  target.hasSplitGrid = variant.hasSplitGrid;
  target.pinnedRanges = variant.pinnedRanges;
  target.facts = variant.facts;
  target.stackBytes = variant.stackBytes;
  signature = signatureOf(kernel, target);
  if (variant.fixedSharedBytes != 0) signature.parameters.pop_back();
  if (!variant.pointersByValue) return;
  for (Parameter& parameter : signature.parameters) {
    if (parameter.passing == Passing::Pointer) parameter.passing = Passing::Value;
  }
  // Drivers drop an entry point in favour of the function of the same name that it wraps.
  entryPoint += "_by_value";
}

std::string BuildPlan::rewrite(std::string image) const {
  if (variant.fixedSharedBytes != 0)
    return withFixedSharedMemory(std::move(image), variant.fixedSharedBytes);
  if (!variant.pointersByValue) return image;
  return withPointersByValue(image, code::entryPoint(kernel), entryPoint,
                             signatureOf(kernel, target));
}

std::string BuildPlan::imageKey() const {
  return concat(code::imageKey(kernel, target), ' ', variant.fixedSharedBytes, ' ',
                variant.pointersByValue);
}

}  // namespace chip::code
