// Calls that act on a whole device: reset, synchronisation and limits.
#pragma once

#include "core/devices/device.h"

namespace chip::core {

// Waits for the device, then ends its allocations, streams, events and pools, and restores its
// variables. Built kernels are kept.
void resetDevice(Device& device);

void synchronizeDevice(Device& device);
void setLimit(Device& device, hipLimit_t limit, size_t value);
size_t limitOf(Device& device, hipLimit_t limit);

}  // namespace chip::core
