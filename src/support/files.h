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

enum class FolderUse { Files, Libraries };
// Whether the folder can be written, is not nearly full, and allows that use.
bool isUsableFolder(const std::filesystem::path& folder, FolderUse use = FolderUse::Files);
// The first of TMPDIR and the system's temporary folders that is usable; or temporaryFolder().
std::filesystem::path usableTemporaryFolder(FolderUse use = FolderUse::Files);

// A new private folder, removed with its contents on destruction.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& parent = usableTemporaryFolder());
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace chip
