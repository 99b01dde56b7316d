// Finds kernel arguments that point to the program's ordinary memory.
#pragma once

#include "core/diagnostics/options.h"
#include "core/kernels/function.h"

namespace chip::core {

char* valueOf(const code::FollowedPointer& pointer, void* const* arguments);

// Such as "argument 2", counted from 1.
std::string nameOf(const code::FollowedPointer& pointer, const Function& function);

// Such as "ordinary host memory (on the stack)". Nothing for memory of HIP or of a driver, and for
// an address that is not mapped. Slow.
std::optional<std::string> describeHostMemory(const char* address);

inline constexpr const char* kHostMemoryAdvice =
    "Use hipMalloc, hipMallocManaged, hipHostMalloc or hipHostRegister";
inline constexpr const char* kCapturedThisAdvice =
    "A lambda in a member function captures `this` as such a pointer: capture [*this], or copies "
    "of "
    "the members";

void examinePointerArguments(Device& device, const Function& function, void* const* arguments);

// Refuses a pointer argument that the device cannot follow, and warns of one inside an argument.
inline void refuseHostPointers(Device& device, const Function& function, void* const* arguments) {
  if (!function.description().followedPointers.empty() && !device.info().reachesPageableMemory &&
      diagnostics().checksArguments)
    examinePointerArguments(device, function, arguments);
}

// Refuses a kernel that would signal to the host and use a copy of registered memory, which is
// merged only before and after it runs.
void refuseSignalsOverCopies(Device& device, const Function& function, void* const* arguments);

}  // namespace chip::core
