// hipDeviceReset.
#pragma once

#include "core/device.h"

namespace chip::core {

// Waits for the device, then ends its allocations, streams, events and pools, and restores its
// variables. Built kernels are kept.
void resetDevice(Device& device);

}  // namespace chip::core
