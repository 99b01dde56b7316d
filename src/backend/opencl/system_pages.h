// The operating system's virtual memory, for devices that run in the host's address space.
#pragma once

#include "backend/sharing.h"

namespace chip::backend::opencl {

VirtualMemory& systemPages();

}  // namespace chip::backend::opencl
