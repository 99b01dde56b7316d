// A device's properties, one at a time.
#pragma once

#include "code/amd_target.h"
#include "core/devices/device.h"

namespace chip::core {

uint64_t attributeOf(Device& device, hipDeviceAttribute_t attribute,
                     const std::optional<code::AmdTarget>& chip);

}  // namespace chip::core
