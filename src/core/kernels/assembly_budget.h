// NVIDIA's driver takes no launch while it assembles PTX, and the process cannot exit meanwhile.
// So a run gives tuned variants only a share of the time that it has lasted.
#pragma once

#include <chrono>
#include <stop_token>

#include "core/devices/device.h"

namespace chip::core {

// Returns when the run can afford so much more PTX, and no sooner than `earliest`. If it is
// stopped, it ignores `earliest`, and refuses what the run cannot afford yet.
void awaitTimeToAssemble(const Device& device, size_t ptxBytes,
                         std::chrono::steady_clock::time_point earliest,
                         const std::stop_token& stop);

}  // namespace chip::core
