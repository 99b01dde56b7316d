// Opens an OpenCL device.
#pragma once

#include "backend/opencl/description.h"

namespace chip::backend::opencl {

std::unique_ptr<Device> openDevice(const Description& description);

}  // namespace chip::backend::opencl
