// Starts the drivers that the settings allow, and chooses among their devices.
#pragma once

#include "core/selection.h"

namespace chip::core {

struct Survey {
  backend::Discovery found;
  Selection selection;
};

Survey surveyDevices();

}  // namespace chip::core
