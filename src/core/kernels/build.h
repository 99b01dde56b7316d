// JIT compilation of one variant of a kernel, through the disk cache.
#pragma once

#include <optional>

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
};

// Whether chip-jit's own variables, for warps and waits, count against a block's shared memory.
inline bool addsSharedVariables(const Device& device) {
  const code::TargetKind kind = device.info().target.kind;
  return kind != code::TargetKind::Cpu && kind != code::TargetKind::Nvidia;
}

bool hasRoomForWarps(const Device& device, const Function& function,
                     const code::BlockClass& blocks);

const code::DiskCache& diskCache();

// The caller has called requireCompiler. For a variant with fixedSharedBytes, `withParameter` is
// the same variant without that; otherwise it is null.
std::shared_ptr<BuiltKernel> buildVariant(Device& device, const Function& function,
                                          const code::Variant& variant,
                                          const BuiltKernel* withParameter);

}  // namespace chip::core
