// Checks on what a program hands over. Both throw Failure::InvalidArgument.
#pragma once

#include "backend/backend.h"
#include "backend/level_zero/site.h"

namespace chip::backend::level_zero {

// Before API 1.9 a driver cannot tell, and every list passes.
void requireUsableList(const Site& site, ze_command_list_handle_t list);

void requireMemoryOfKind(const Site& site, MemoryKind kind, const void* start, size_t bytes);

}  // namespace chip::backend::level_zero
