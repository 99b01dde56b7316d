// Where an object of this backend lives.
#pragma once

#include "backend/level_zero/description.h"

namespace chip::backend::level_zero {

struct Site {
  ze_context_handle_t context;
  DeviceDescription device;

  ze_memory_type_t memoryTypeOf(const void* address) const {
    ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    CHIP_ZE(zeMemGetAllocProperties, context, address, &properties, nullptr);
    return properties.type;
  }
};

}  // namespace chip::backend::level_zero
