// Eager JIT compilation. NVIDIA's driver takes tens of milliseconds to build a kernel, and CUDA
// programs expect a first launch to be as fast as any other. So a small program's kernels are built
// in parallel at its first allocation.
#pragma once

#include "core/devices/device.h"

namespace chip::core {

// Does its work once for each device. A kernel that fails is left to its first launch.
void buildAhead(Device& device);

}  // namespace chip::core
