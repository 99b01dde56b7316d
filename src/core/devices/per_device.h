// State that a higher layer keeps for each device, such as its streams or its heaps.
#pragma once

#include <vector>

#include "core/base/immortal.h"
#include "core/devices/device_list.h"

namespace chip::core {

// The first call constructs a T from each Device, so that constructor must not call a driver.
// None is ever destroyed.
template <class T>
T& perDevice(const Device& device) {
  struct All {
    All() {
      for (Device* each : devices()) byOrdinal.push_back(new T(*each));
    }
    std::vector<T*> byOrdinal;
  };
  return *immortal<All>().byOrdinal[device.ordinal()];
}

}  // namespace chip::core
