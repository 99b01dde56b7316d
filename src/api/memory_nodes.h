// The allocations of graphs, whether described as nodes or captured.
#pragma once

#include "core/graphs/operation.h"

namespace chip::api {

core::AllocateOperation allocateOperation(const hipMemAllocNodeParams& parameters);
core::FreeOperation freeOperation(void* pointer);

}  // namespace chip::api
