// Where the parts of an installation are, found from the file that holds this code.
#pragma once

#include <filesystem>
#include <string_view>

namespace chip {

// The folder that holds bin/, lib/, libexec/ and include/.
std::filesystem::path installRoot();

inline std::filesystem::path helperProgram(std::string_view name) {
  return installRoot() / "libexec/chip" / name;
}

inline std::filesystem::path dataFile(std::string_view name) {
  return installRoot() / "lib/chip" / name;
}

}  // namespace chip
