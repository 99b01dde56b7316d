// Eager JIT compilation. A small program's kernels, and the tuned variants that earlier runs chose
// for them, are built or loaded on idle cores from its first allocation on.
#pragma once

#include "core/devices/device.h"

namespace chip::core {

// Returns true for the first call on each device. A kernel that fails is left to its first launch.
bool startBuildingAhead(Device& device);

// CUDA programs expect a first launch to be as fast as any other, and time it. So on NVIDIA's GPUs,
// where builds are short, this waits a little for them.
void awaitBuildsAhead(Device& device);

// For the first launch of a kernel that may wait for another. NVIDIA's driver could not load that
// other one until the first had ended, so this builds all of a small program's kernels now.
void buildBeforeWaitingKernel(Device& device);

}  // namespace chip::core
