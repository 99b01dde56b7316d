// Whole files and scratch folders. Failures throw Failure::System.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace chip {

std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

// The one that TMPDIR names, or /tmp.
std::filesystem::path temporaryFolder();

// A new private folder, removed with its contents on destruction.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& parent = temporaryFolder());
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace chip
