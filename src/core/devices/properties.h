// A device's description, in HIP's terms.
#pragma once

#include "code/amd_target.h"
#include "core/devices/device.h"

namespace chip::core {

// With a chip, the device has that chip's name, version and width.
hipDeviceProp_t propertiesOf(const Device& device, const std::optional<code::AmdTarget>& chip = {});

// The device that has most of the properties that `wanted` sets.
int closestDevice(const hipDeviceProp_t& wanted);

// Peer access: false for the device itself.
bool canAccess(Device& device, Device& peer);

}  // namespace chip::core
