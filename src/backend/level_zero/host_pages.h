// The program's own pages as host memory, by ZE_extension_external_memmap_sysmem.
#pragma once

#include "backend/level_zero/device_context.h"

namespace chip::backend::level_zero {

// As PinnedPages::Pin. Every device of the context reaches them, at the host's addresses.
std::shared_ptr<void> mapHostPages(const DeviceContext& context, char* start, size_t bytes);

}  // namespace chip::backend::level_zero
