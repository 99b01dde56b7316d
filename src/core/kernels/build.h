// JIT compilation of one variant of a kernel, through the disk cache.
#pragma once

#include <optional>
#include <stop_token>

#include "code/disk_cache.h"
#include "code/variant.h"
#include "core/devices/device.h"
#include "core/kernels/scratch.h"

namespace chip::core {

class Function;

struct BuiltKernel {
  code::BuildPlan plan;
  std::unique_ptr<backend::Kernel> kernel;
  uint32_t maxBlockThreads = 0;
  size_t maxDynamicSharedBytes = 0;
  uint64_t sharedParameterLimit = 0;  // the kernel's, without a virtual call
  std::optional<Scratch> scratch;
  code::Coarsening coarsening = {};
  // Kept where a variant with fixedSharedBytes could be made of it, without chip-jit.
  std::string ptx = {};
  // It differs from other builds only by its class of blocks, and tuned variants may stand in.
  bool isTunable = false;
  const char* label = "general";  // for the trace; never freed
};

// Whether chip-jit's own variables, for warps and waits, count against a block's shared memory.
inline bool addsSharedVariables(const Device& device) {
  const code::TargetKind kind = device.info().target.kind;
  return kind != code::TargetKind::Cpu && kind != code::TargetKind::Nvidia;
}

bool hasRoomForWarps(const Device& device, const Function& function,
                     const code::BlockClass& blocks);

const code::DiskCache& diskCache();

struct BuildOptions {
  // For a variant with fixedSharedBytes, the same variant without that.
  const BuiltKernel* withParameter = nullptr;
  // Only a build in the background can be stopped.
  std::stop_token stop = {};
  // It fails rather than have NVIDIA's driver assemble, which the exit would have to wait for.
  bool mustBeStoppable = false;
};

bool isCached(Device& device, const Function& function, const code::Variant& variant);

// The caller has called requireCompiler.
std::shared_ptr<BuiltKernel> buildVariant(Device& device, const Function& function,
                                          const code::Variant& variant,
                                          const BuildOptions& options);

}  // namespace chip::core
