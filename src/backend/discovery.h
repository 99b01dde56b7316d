// How each backend reports the devices of this machine.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "backend/backend.h"

namespace chip::backend {

// A device that can run our code. Nothing is created on it until it is opened.
struct Candidate {
  DeviceInfo info;
  // Its place among the API's platforms, and among that platform's devices.
  uint32_t platformIndex = 0;
  uint32_t deviceIndex = 0;
  std::function<std::unique_ptr<Device>()> open;
};

// Discovery never throws: a missing loader or an unusable driver becomes a reason.
struct Discovery {
  std::vector<Candidate> candidates;
  std::vector<std::string> reasonsPassedOver;
};

}  // namespace chip::backend
