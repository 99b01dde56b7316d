// Device discovery: starts the drivers that the settings allow, and selects among their devices.
#pragma once

#include "core/devices/selection.h"

namespace chip::core {

struct Survey {
  backend::Discovery found;
  Selection selection;
};

// Both select the same devices, but the second may leave out drivers that cannot be chosen.
enum class Thoroughness { EveryDriver, ForThisProgram };

Survey surveyDevices(Thoroughness thoroughness = Thoroughness::EveryDriver);

}  // namespace chip::core
