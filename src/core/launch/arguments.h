// Kernel arguments that a program passes as one buffer.
#pragma once

#include <span>

#include "core/kernels/function.h"

namespace chip::core {

// The address of each argument in a buffer that holds them as a struct would.
std::vector<void*> argumentsIn(const Function& function, std::span<std::byte> buffer);

// The same for HIP's other form: a list of HIP_LAUNCH_PARAM keys and values.
std::vector<void*> argumentsFromExtra(const Function& function, void* const* extra);

}  // namespace chip::core
