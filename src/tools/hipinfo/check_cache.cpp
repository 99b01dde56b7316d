#include "code/disk_cache.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/hipinfo/doctor.h"

namespace chip::doctor {
namespace {

namespace fs = std::filesystem;
using enum Finding::Level;

std::string contentsOf(const fs::path& folder) {
  const code::DiskCache::Usage usage = code::DiskCache::usageOf(folder);
  return concat(folder.string(), " holds ", usage.entries, " kernels in ", usage.bytes >> 10,
                " KiB");
}

Finding checkOwnFolder(const code::DiskCache& cache) {
  const std::string folder = cache.folder();
  const char* cost = cache.sharedFolder().empty()
                         ? ", so every run builds its kernels again"
                         : ", so every run builds the kernels that the shared cache lacks";
  constexpr const char* kMoveIt = "Set CHIP_CACHE_DIR to a folder that you may write to, with room";
  if (folder.empty()) return {Problem, concat("there is no home folder for it", cost), kMoveIt};
  if (std::error_code absent; fs::equivalent(folder, cache.sharedFolder(), absent))
    return {Note, concat("it is the shared cache, which is only read", cost), kMoveIt};
  if (cache.capacityBytes() == 0)
    return {Note, concat("it is turned off", cost), "Unset CHIP_CACHE_MB"};
  try {
    fs::create_directories(folder);
    writeFile(ScratchFolder(folder) / "trial", std::string(64 << 10, 'x'));
    return {Ok, concat(contentsOf(folder), ", of at most ", cache.capacityBytes() >> 20, " MiB")};
  } catch (const std::exception& error) {
    return {Problem, concat(folder, " cannot be written", cost, ": ", error.what()), kMoveIt};
  }
}

Finding checkSharedFolder(const fs::path& folder) try {
  return {Ok, "the shared cache " + contentsOf(folder)};
} catch (const fs::filesystem_error& error) {
  return {Problem,
          concat("the shared cache ", folder.string(), " cannot be read: ", error.code().message()),
          "Set CHIP_SHARED_CACHE_DIR to a folder that was filled as CHIP_CACHE_DIR, or unset it"};
}

}  // namespace

Findings checkCache() {
  const code::DiskCache cache = code::DiskCache::fromSettings();
  Findings findings{checkOwnFolder(cache)};
  if (!cache.sharedFolder().empty()) findings.push_back(checkSharedFolder(cache.sharedFolder()));
  return findings;
}

}  // namespace chip::doctor
