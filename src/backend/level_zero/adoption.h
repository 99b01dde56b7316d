// Checks on what a program hands over. Both throw Failure::InvalidArgument.
#pragma once

#include "backend/backend.h"
#include "backend/level_zero/device_context.h"

namespace chip::backend::level_zero {

// Before API 1.9 a driver cannot tell, and every list passes.
void requireUsableList(const DeviceContext& context, ze_command_list_handle_t list);

void requireMemoryOfKind(const DeviceContext& context, MemoryKind kind, const void* start,
                         size_t bytes);

}  // namespace chip::backend::level_zero
