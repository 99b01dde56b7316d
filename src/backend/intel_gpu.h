// What both backends must know of Intel's GPUs and their compiler.
#pragma once

#include <string>

#include "backend/device_info.h"

namespace chip::backend {

// Completes what the API has said of the device, and gives the build options that it then needs.
// `ipVersion` is zero if the driver is too old to tell it. `driverBuild` is the third number of the
// driver's version.
std::string completeIntelGpu(DeviceInfo& info, uint32_t ipVersion, uint32_t driverBuild);

// The compiler's files and settings, which the driver's version does not cover.
std::string intelCompilerIdentity();

}  // namespace chip::backend
