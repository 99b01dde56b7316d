// Intel's older drivers refuse a pointer argument outside their allocations, which in HIP is
// ordinary: the end of an array, an offset base, or a pointer that the kernel never follows.
#pragma once

#include <string>
#include <string_view>

#include "code/signature.h"

namespace chip::code {

// The SPIR-V image of a kernel with this signature, rewritten so that it takes each pointer as a
// 64-bit integer, which a driver does not validate.
std::string withPointersByValue(std::string_view image, std::string_view entryPoint,
                                std::string_view newName, const Signature& signature);

}  // namespace chip::code
