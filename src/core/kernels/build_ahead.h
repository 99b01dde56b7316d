// Eager JIT compilation. A small program's kernels, and the tuned variants that earlier runs chose
// for them, are built or loaded on idle cores from its first use of the device on.
#pragma once

#include "core/devices/device.h"

namespace chip::core {

// Only the first call on each device counts. A kernel that fails is left to its first launch.
void startBuildingAhead(Device& device);

// CUDA programs expect a first launch to be as fast as any other, and time it. So on NVIDIA's GPUs,
// where builds are short, the first call of this waits a little for them. It follows the above.
void awaitBuildsAhead(Device& device);

// For the first launch of a kernel that may wait for another. NVIDIA's driver could not load that
// other one until the first had ended, so this builds all of a small program's kernels now.
void buildBeforeWaitingKernel(Device& device);

}  // namespace chip::core
