// Other programs' variables. CHIP's own are in settings.h.
#pragma once

#include <cstdlib>
#include <string>

namespace chip {

// Empty if it is not set.
inline std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace chip
