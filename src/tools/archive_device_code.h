// Under -fgpu-rdc, Clang links the device code of objects but not of static libraries.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace chip::tools {

// Writes the device code of each member to a bundle in the folder, and gives their paths. The host
// code stays behind, so the linker still takes only the members that it needs.
std::vector<std::string> extractDeviceCode(const std::vector<std::filesystem::path>& archives,
                                           const std::filesystem::path& folder);

}  // namespace chip::tools
