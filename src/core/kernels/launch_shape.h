// A launch's grid, block and dynamic shared memory, and their limits.
#pragma once

#include <algorithm>

#include "core/diagnostics/trace.h"
#include "core/kernels/function.h"

namespace chip::core {

// x * y * z, saturated above every limit so that it cannot overflow.
inline uint64_t countOf(const dim3& size) {
  return std::min<uint64_t>(uint64_t{size.x} * size.y, UINT32_MAX) * size.z;
}

// The checks that need no built kernel.
void checkShape(const Device& device, const Function& function, const LaunchShape& shape);
// What only the build can tell.
void checkSharedBytes(const Device& device, const Function& function, const BuiltKernel& built,
                      const LaunchShape& shape);

// The grid and the block as the driver sees them.
std::array<uint32_t, 3> workGroupsOf(const BuiltKernel& built, const LaunchShape& shape);
std::array<uint32_t, 3> workItemsOf(const BuiltKernel& built, const LaunchShape& shape);

TraceEvent traceEventOf(const char* kernel, const LaunchShape& shape, const BuiltKernel& built);

}  // namespace chip::core
