// Reserved addresses and physical memory.
#pragma once

#include "backend/level_zero/residency.h"
#include "backend/sharing.h"

namespace chip::backend::level_zero {

// Null if the driver has left these calls out, as Intel's 22.43 has.
std::unique_ptr<VirtualMemory> makeVirtualMemory(const DeviceContext& context,
                                                 Residency& residency);

}  // namespace chip::backend::level_zero
