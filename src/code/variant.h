// The variants of a kernel: the separate builds of it that one device may need.
//
// To add a kind of variant, add a field to Variant, apply it in BuildPlan, and set it in
// core::Function::variantFor.
#pragma once

#include <string>

#include "code/signature.h"

namespace chip::code {

// For two classes of one kernel.
inline bool operator==(const BlockClass& one, const BlockClass& other) {
  return numberOf(one) == numberOf(other);
}

// Everything besides the kernel and the device that a build depends on.
struct Variant {
  // Where the driver does not see the shape of a block.
  BlockClass blocks;
  // hipLimitStackSize, if the kernel recurses and that is more than it has anyway.
  uint64_t stackBytes = 0;
  MemoryChecks memoryChecks = MemoryChecks::None;
  // If not zero, dynamic shared memory is an array of this size: see fixed_shared.h.
  uint32_t fixedSharedBytes = 0;
  // See pointers_by_value.h.
  bool pointersByValue = false;
  // For a block that is too large for the driver: the threads that each work-item runs in turn.
  uint32_t folds = 1;
  // The same on NVIDIA, where the assembler can leave registers for the largest block.
  bool boundsRegisters = false;
  // On NVIDIA, for a grid that is too long for the hardware, which the driver launches in parts.
  bool hasSplitGrid = false;
  // On a device with no atomics on pinned memory: the ranges of it in which they take a lock.
  uint32_t pinnedRanges = 0;
  // For a tuned variant: see core/kernels/tuning.
  LaunchFacts facts = {};

  bool operator==(const Variant&) const = default;
};

// How to build one variant, and how to launch the result.
struct BuildPlan {
  BuildPlan(const KernelDescription& original, const Target& device, const Variant& variant);

  // Makes the driver's image from CodeObject::image(kernel, target).
  std::string rewrite(std::string image) const;
  // Equal only where the rewritten images are.
  std::string imageKey() const;

  Variant variant;
  // What chip-jit is given.
  KernelDescription kernel;
  Target target;
  // What the driver sees.
  std::string entryPoint;
  Signature signature;
  bool usesIndirectPointers;
};

}  // namespace chip::code
