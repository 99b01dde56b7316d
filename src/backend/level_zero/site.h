// Where an object of this backend lives.
#pragma once

#include "backend/level_zero/description.h"

namespace chip::backend::level_zero {

struct Site {
  ze_context_handle_t context;
  DeviceDescription device;
};

}  // namespace chip::backend::level_zero
