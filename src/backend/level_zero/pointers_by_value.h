// Intel's older drivers refuse a pointer argument outside their allocations, which in HIP is
// ordinary: the end of an array, an offset base, or a pointer that the kernel never follows.
#pragma once

#include <string>
#include <string_view>

#include "backend/backend.h"

namespace chip::backend::level_zero {

// The SPIR-V image, rewritten so that its kernel takes each pointer as a 64-bit integer, which a
// driver does not look at. `request` is changed to match.
std::string passPointersByValue(std::string_view image, KernelRequest& request);

}  // namespace chip::backend::level_zero
