// Turns exceptions into HIP error codes and log messages.
#pragma once

#include "core/base/refusal.h"

namespace chip::core {

// Logs the exception being handled as a failure of `what`, and returns its code.
hipError_t reportException(const char* what);

// What to add to the driver's message when a device is lost.
std::string adviceOnLostDevice();

}  // namespace chip::core
