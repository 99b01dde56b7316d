#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace chip {

// A separator at the end starts no further part.
inline std::vector<std::string> split(std::string_view text, char separator) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace chip
