// The one table of environment variables that steer the runtime.
#pragma once

#include <optional>
#include <string>

namespace chip {

enum class Setting {
  Backend,
  Platform,
  Device,
  DeviceType,
  VisibleDevices,
  LogLevel,
  CacheFolder,
  CacheMegabytes,
};

const char* settingName(Setting setting);

// The value without surrounding space, and in lower case unless it is a path. Nothing if unset.
std::optional<std::string> readSetting(Setting setting);

}  // namespace chip
