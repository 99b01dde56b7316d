// NVIDIA's driver takes tens of milliseconds to build a kernel, where CUDA programs expect a first
// launch to be like any other. So a small program's kernels are built together, before they are
// due.
#pragma once

#include "core/device.h"

namespace chip::core {

// Does its work once for each device. A kernel that fails is left to its first launch.
void buildAhead(Device& device);

}  // namespace chip::core
