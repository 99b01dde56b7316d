// Device discovery: starts the drivers that the settings allow, and selects among their devices.
#pragma once

#include "core/devices/selection.h"

namespace chip::core {

struct Survey {
  backend::Discovery found;
  Selection selection;
};

Survey surveyDevices();

}  // namespace chip::core
