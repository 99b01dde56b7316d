// A device's properties, one at a time.
#pragma once

#include "core/devices/device.h"

namespace chip::core {

uint64_t attributeOf(Device& device, hipDeviceAttribute_t attribute);

}  // namespace chip::core
