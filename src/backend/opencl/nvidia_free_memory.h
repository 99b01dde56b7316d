// The free memory of an NVIDIA GPU, which its OpenCL driver does not report.
#pragma once

#include "backend/device_info.h"

namespace chip::backend::opencl {

// What no process is using, by NVML, which comes with the driver. SIZE_MAX if that is missing.
size_t nvidiaFreeBytes(const DeviceInfo& info);

// The driver backs each SVM allocation with as much host memory, and takes it at once. This throws
// Failure::OutOfMemory where the operating system would otherwise end the process.
void requireFreeHostMemory(size_t bytes);

}  // namespace chip::backend::opencl
