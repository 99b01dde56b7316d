// The linker's hash of a program, which copying, stripping and a new search path leave as it is.
#pragma once

#include <filesystem>
#include <string>

namespace chip {

// The bytes of the file's GNU build ID. Empty if it has none, or cannot be read.
std::string buildIdOf(const std::filesystem::path& path);

}  // namespace chip
