// Decides which of the machine's devices a program sees, and in what order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backend/discovery.h"
#include "support/settings.h"

namespace chip::core {

// The settings' values, in lower case. All but the last mean nothing when empty.
struct DeviceFilter {
  std::string backend;
  std::string platform;
  std::string device;
  std::string deviceType;
  std::optional<std::string> visibleDevices;

  static DeviceFilter fromSettings();
  // Whether it is worth starting this API's drivers.
  bool allow(backend::Api api) const;
  // Whether every GPU would be chosen, and then nothing else.
  bool takesAnyGpu() const;
  // For a value that could match nothing on any machine.
  std::optional<std::string> problemWith(Setting setting) const;
};

struct Selection {
  std::vector<backend::Candidate> devices;
  std::string whyNone;
  // The program was told to see no device, so that is no cause for a message.
  bool hiddenOnPurpose = false;
};

// As the settings spell them.
std::string apiName(const backend::Candidate& device);
std::string typeName(const backend::Candidate& device);

Selection selectDevices(const backend::Discovery& found, const DeviceFilter& filter);

}  // namespace chip::core
