// How each backend reports the devices of this machine.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "backend/interop.h"

namespace chip::backend {

// A device that can run our code. Nothing is created on it until it is opened.
struct Candidate {
  DeviceInfo info;
  // Its place among the API's platforms, and among that platform's devices.
  uint32_t platformIndex = 0;
  uint32_t deviceIndex = 0;
  std::function<std::unique_ptr<Device>()> open;
  // Opens it in the program's own context, or gives null if the handles are not of this device.
  std::function<std::unique_ptr<Device>(const NativeHandles&)> adopt;
};

// Discovery never throws: a missing loader or an unusable driver becomes a reason.
struct Discovery {
  std::vector<Candidate> candidates;
  std::vector<std::string> reasonsPassedOver;
};

}  // namespace chip::backend
