// A device's description, in HIP's terms.
#pragma once

#include "core/device.h"

namespace chip::api {

hipDeviceProp_t propertiesOf(const core::Device& device);

// The device that has most of the properties that `wanted` sets.
int closestDevice(const hipDeviceProp_t& wanted);

}  // namespace chip::api
