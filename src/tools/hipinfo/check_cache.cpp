#include "code/disk_cache.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/hipinfo/doctor.h"

namespace chip::doctor {

Findings checkCache() {
  namespace fs = std::filesystem;
  using enum Finding::Level;
  const code::DiskCache cache = code::DiskCache::fromSettings();
  const std::string folder = cache.folder();
  constexpr const char* kCost = ", so every run builds its kernels again";
  constexpr const char* kMoveIt = "Set CHIP_CACHE_DIR to a folder that you may write to, with room";
  if (folder.empty()) return {{Problem, concat("there is no home folder for it", kCost), kMoveIt}};
  if (cache.capacityBytes() == 0)
    return {{Note, concat("it is turned off", kCost), "Unset CHIP_CACHE_MB"}};
  try {
    fs::create_directories(folder);
    writeFile(ScratchFolder(folder) / "trial", std::string(64 << 10, 'x'));
    const code::DiskCache::Usage usage = cache.usage();
    return {{Ok, concat(folder, " holds ", usage.entries, " kernels in ", usage.bytes >> 10,
                        " KiB, of at most ", cache.capacityBytes() >> 20, " MiB")}};
  } catch (const std::exception& error) {
    return {{Problem, concat(folder, " cannot be written", kCost, ": ", error.what()), kMoveIt}};
  }
}

}  // namespace chip::doctor
