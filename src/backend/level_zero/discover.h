// The way into the Level Zero backend.
#pragma once

#include "backend/discovery.h"

namespace chip::backend::level_zero {

// Every GPU of every driver. A GPU with several tiles gives one candidate for each.
Discovery discover();

}  // namespace chip::backend::level_zero
