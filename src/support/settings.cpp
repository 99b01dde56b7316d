#include "support/settings.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/text.h"

namespace chip {
namespace {

struct Row {
  Setting setting;
  const char* name;
  bool isPath = false;
};

constexpr std::array kSettings{
    Row{Setting::Backend, "CHIP_BE"},
    Row{Setting::Platform, "CHIP_PLATFORM"},
    Row{Setting::Device, "CHIP_DEVICE"},
    Row{Setting::DeviceType, "CHIP_DEVICE_TYPE"},
    Row{Setting::VisibleDevices, "HIP_VISIBLE_DEVICES"},
    Row{Setting::LogLevel, "CHIP_LOGLEVEL"},
    Row{Setting::CacheFolder, "CHIP_CACHE_DIR", true},
    Row{Setting::CacheMegabytes, "CHIP_CACHE_MB"},
};

const Row& rowOf(Setting setting) { return *std::ranges::find(kSettings, setting, &Row::setting); }

}  // namespace

const char* settingName(Setting setting) { return rowOf(setting).name; }

std::optional<std::string> readSetting(Setting setting) {
  const Row& row = rowOf(setting);
  const char* value = std::getenv(row.name);
  if (!value) return std::nullopt;
  return row.isPath ? std::string(trimmed(value)) : lowercase(trimmed(value));
}

}  // namespace chip
