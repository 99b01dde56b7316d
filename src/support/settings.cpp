#include "support/settings.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdlib>

#include "support/text.h"

namespace chip {
namespace {

struct Row {
  Setting setting;
  const char* name;
  bool isPath = false;
  std::string_view choices = {};         // separated by ", ", or kAnyNumber
  const char* whenSwitchedOn = nullptr;  // for a path that people also set to 1 or 0
};

constexpr std::string_view kAnyNumber = "a whole number";

constexpr std::array kSettings{
    Row{Setting::Backend, "CHIP_BE"},
    Row{Setting::Platform, "CHIP_PLATFORM"},
    Row{Setting::Device, "CHIP_DEVICE"},
    Row{Setting::DeviceType, "CHIP_DEVICE_TYPE"},
    Row{Setting::VisibleDevices, "HIP_VISIBLE_DEVICES"},
    Row{Setting::LogLevel, "CHIP_LOGLEVEL", false, "debug, info, warn, error, off"},
    Row{Setting::CacheFolder, "CHIP_CACHE_DIR", true},
    Row{Setting::CacheMegabytes, "CHIP_CACHE_MB", false, kAnyNumber},
    Row{Setting::SharedCacheFolder, "CHIP_SHARED_CACHE_DIR", true},
    Row{Setting::Tune, "CHIP_TUNE", false, "on, off, eager, 1, 0"},
    Row{Setting::Check, "CHIP_CHECK", false, "arguments, memory, off"},
    Row{Setting::Trace, "CHIP_TRACE", true, {}, "summary"},
    Row{Setting::DumpSpirv, "CHIP_DUMP_SPIRV", true, {}, "."},
    Row{Setting::DumpIr, "CHIP_DUMP_IR", true, {}, "."},
    Row{Setting::LaunchBlocking, "HIP_LAUNCH_BLOCKING", false, "0, 1"},
};

const Row& rowOf(Setting setting) { return *std::ranges::find(kSettings, setting, &Row::setting); }

bool isAmong(const std::string& value, std::string_view choices) {
  if (choices != kAnyNumber) {
    return value.find(',') == value.npos &&
           concat(", ", choices, ',').find(concat(", ", value, ',')) != value.npos;
  }
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  return error == std::errc() && *end == '\0';
}

}  // namespace

std::vector<Setting> allSettings() {
  std::vector<Setting> settings;
  for (const Row& row : kSettings) settings.push_back(row.setting);
  return settings;
}

const char* settingName(Setting setting) { return rowOf(setting).name; }

std::optional<std::string> readSetting(Setting setting) {
  const Row& row = rowOf(setting);
  const char* value = std::getenv(row.name);
  if (!value) return std::nullopt;
  std::string word = lowercase(trimmed(value));
  if (!row.isPath) return word;
  if (row.whenSwitchedOn && isAmong(word, "1, on, true, yes")) return row.whenSwitchedOn;
  if (row.whenSwitchedOn && isAmong(word, "0, off, false, no")) return "";
  return std::string(trimmed(value));
}

std::optional<std::string> settingProblem(Setting setting) {
  const Row& row = rowOf(setting);
  const std::string value = readSetting(setting).value_or("");
  if (value.empty() || row.choices.empty() || isAmong(value, row.choices)) return std::nullopt;
  return concat(row.name, '=', value, " matches nothing. The choices: ", row.choices);
}

}  // namespace chip
