// A Level Zero context and one device in it, which most of the driver's calls need.
#pragma once

#include "backend/level_zero/description.h"

namespace chip::backend::level_zero {

struct DeviceContext {
  ze_context_handle_t handle;
  DeviceDescription device;

  ze_memory_type_t memoryTypeOf(const void* address) const {
    ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    CHIP_ZE(zeMemGetAllocProperties, handle, address, &properties, nullptr);
    return properties.type;
  }
};

}  // namespace chip::backend::level_zero
