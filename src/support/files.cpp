#include "support/files.h"

#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "support/environment.h"
#include "support/error.h"
#include "support/text.h"

namespace chip {
namespace {

Error fileError(std::string_view action, const std::filesystem::path& path) {
  return {Failure::System, concat("cannot ", action, " ", path, ": ", std::strerror(errno))};
}

}  // namespace

std::string readFile(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw fileError("read", path);
  std::ostringstream bytes;
  file.peek();  // a folder opens, and fails only here
  if (file.bad()) throw fileError("read", path);
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) throw fileError("write", path);
}

std::filesystem::path temporaryFolder() {
  const std::string folder = environmentVariable("TMPDIR");
  if (folder.empty()) return "/tmp";
  if (access((folder + '/').c_str(), W_OK) == 0) return folder;
  const char* reason = std::strerror(errno);
  throw Error(Failure::System, concat("TMPDIR=", folder, " cannot hold temporary files (", reason,
                                      "). Make that folder, or unset TMPDIR"));
}

bool isUsableFolder(const std::filesystem::path& folder, FolderUse use) {
  constexpr uint64_t kRoomBytes = uint64_t{64} << 20;
  constexpr uint64_t kRoomFiles = 1024;
  struct statvfs disk;
  if (access((folder / "").c_str(), W_OK | X_OK) != 0 || statvfs(folder.c_str(), &disk) != 0)
    return false;
  // A total of zero means that there is no limit.
  return (disk.f_blocks == 0 || disk.f_bavail * disk.f_frsize >= kRoomBytes) &&
         (disk.f_files == 0 || disk.f_favail >= kRoomFiles) &&
         (use == FolderUse::Files || !(disk.f_flag & ST_NOEXEC));
}

std::filesystem::path usableTemporaryFolder(FolderUse use) {
  const std::string chosen = environmentVariable("TMPDIR");
  for (const char* folder : {chosen.c_str(), "/tmp", "/var/tmp", "/dev/shm"})
    if (isUsableFolder(folder, use)) return folder;
  return temporaryFolder();
}

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
  std::string pattern = parent / "chip-XXXXXX";
  if (!mkdtemp(pattern.data())) throw fileError("make a folder in", parent);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace chip
