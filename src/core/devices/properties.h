// A device's description, in HIP's terms.
#pragma once

#include "core/devices/device.h"

namespace chip::core {

hipDeviceProp_t propertiesOf(const Device& device);

// The device that has most of the properties that `wanted` sets.
int closestDevice(const hipDeviceProp_t& wanted);

// Peer access: false for the device itself.
bool canAccess(Device& device, Device& peer);

}  // namespace chip::core
