// The devices of this process. Drivers start on first use, and are never shut down.
#pragma once

#include <span>

#include "core/devices/device.h"

namespace chip::core {

// Refuses with hipErrorNoDevice if there are none.
std::span<Device* const> devices();

// Empty if there are none.
std::span<Device* const> devicesIfAny();

// Also empty if nothing has needed them yet.
std::span<Device* const> devicesIfStarted();

Device& deviceAt(int ordinal, hipError_t ifInvalid = hipErrorInvalidDevice);
Device& currentDevice();

}  // namespace chip::core
