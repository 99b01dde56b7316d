#include "support/log.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "support/settings.h"

namespace chip {
namespace {

constexpr std::array<std::string_view, 5> kLevelNames{"debug", "info", "warn", "error", "off"};

LogLevel chosenLevel() {
  const std::string name = readSetting(Setting::LogLevel).value_or("");
  if (name.empty()) return LogLevel::Warn;
  const auto* found = std::ranges::find(kLevelNames, name);
  if (found != kLevelNames.end()) return static_cast<LogLevel>(found - kLevelNames.begin());
  writeLog(LogLevel::Warn, *settingProblem(Setting::LogLevel));
  return LogLevel::Warn;
}

}  // namespace

bool logs(LogLevel level) {
  static const LogLevel threshold = chosenLevel();
  return level >= threshold;
}

void writeLog(LogLevel level, std::string_view message) {
  // One write, so that threads do not interleave.
  const std::string line =
      concat("CHIP ", kLevelNames[static_cast<size_t>(level)], ": ", message, '\n');
  std::fputs(line.c_str(), stderr);
}

}  // namespace chip
