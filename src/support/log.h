// Messages on stderr, filtered by CHIP_LOGLEVEL.
#pragma once

#include <string_view>

#include "support/text.h"

namespace chip {

// Error and Warn show by default, so they are for what a return code cannot explain.
enum class LogLevel { Debug, Info, Warn, Error, Off };

bool logs(LogLevel level);
void writeLog(LogLevel level, std::string_view message);

template <class... Parts>
void log(LogLevel level, const Parts&... parts) {
  if (logs(level)) writeLog(level, concat(parts...));
}

}  // namespace chip
