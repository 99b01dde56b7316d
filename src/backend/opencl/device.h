// Opens an OpenCL device.
#pragma once

#include "backend/interop.h"
#include "backend/opencl/description.h"

namespace chip::backend::opencl {

std::unique_ptr<Device> openDevice(const Description& description);

// As Candidate::adopt.
std::unique_ptr<Device> adoptDevice(Description description, const NativeHandles& handles);

}  // namespace chip::backend::opencl
