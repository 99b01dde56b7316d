// The simulated devices.
#pragma once

#include "ze_sim/objects.h"

namespace ze_sim {

// Which of the devices that run work this is. A card of tiles is not one of them.
uint32_t deviceIndex(ze_device_handle_t device);
ze_device_handle_t deviceHandle(uint32_t index);

// The device's wrapping timestamp, with noise in the bits that are not valid.
uint64_t timestampNow();

}  // namespace ze_sim
