// The devices that HIP's descriptions of memory name.
#pragma once

#include <span>

#include "core/devices/device.h"

namespace chip::core {

Device& deviceOf(const hipMemLocation& location, hipError_t ifInvalid = hipErrorInvalidValue);
Device& deviceOf(const hipMemPoolProps& properties);

// Refuses access that a device cannot have to memory of `owner`.
void checkAccess(Device& owner, std::span<const hipMemAccessDesc> list);

}  // namespace chip::core
