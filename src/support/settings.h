// The one table of environment variables that steer the runtime.
#pragma once

#include <optional>
#include <string>
#include <vector>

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
  SharedCacheFolder,
  Tune,
  Check,
  Trace,
  DumpSpirv,
  DumpIr,
  LaunchBlocking,
};

std::vector<Setting> allSettings();

const char* settingName(Setting setting);

// The value without surrounding space, and in lower case unless it is a path. Nothing if unset.
std::optional<std::string> readSetting(Setting setting);

// Why a value cannot be used, with the choices. Those that choose devices are judged in selection.
std::optional<std::string> settingProblem(Setting setting);

}  // namespace chip
