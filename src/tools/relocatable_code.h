// Device code that -fgpu-rdc has left for the link. Clang takes it from objects, but not from
// static libraries, and only when it is told to.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace chip::tools {

struct RelocatableCode {
  // One for each object that has some. They hold no host code, so the linker still takes only the
  // members of a library that it needs.
  std::vector<std::string> bundles;
  // Whether an object holds the result of linking such code.
  bool isLinked = false;
};

// Reads an object or a static library. What is neither has none, and is left to the linker.
RelocatableCode relocatableCodeIn(const std::filesystem::path& file);

void writeArchive(const std::filesystem::path& archive, const std::vector<std::string>& objects);

}  // namespace chip::tools
