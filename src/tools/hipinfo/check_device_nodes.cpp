// A driver that may not open its GPU's file just shows no device, and says nothing.
#include <fcntl.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "support/text.h"
#include "tools/hipinfo/doctor.h"

namespace chip::doctor {
namespace {

namespace fs = std::filesystem;
using enum Finding::Level;

std::vector<fs::path> filesStartingWith(const fs::path& folder, std::string_view prefix) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder, missing))
    if (file.filename().string().starts_with(prefix)) files.push_back(file);
  std::ranges::sort(files);
  return files;
}

std::string fixForPermission(const fs::path& node) {
  struct stat file = {};
  constexpr mode_t kGroupMayUse = S_IRGRP | S_IWGRP;
  if (stat(node.c_str(), &file) != 0 || (file.st_mode & kGroupMayUse) != kGroupMayUse)
    return concat("Give it to the render group (sudo chgrp render ", node.string(),
                  "; sudo chmod g+rw ", node.string(), "), and join that group");
  const group* owner = getgrgid(file.st_gid);
  return concat("Join its group (sudo usermod -aG ", owner ? owner->gr_name : concat(file.st_gid),
                " $USER) and log in again. In a container, use --group-add ", file.st_gid);
}

// Not by opening it, which would wake the GPU.
Finding checkNode(const fs::path& node) {
  if (faccessat(AT_FDCWD, node.c_str(), R_OK | W_OK, AT_EACCESS) == 0)
    return {Ok, node.string() + " may be opened"};
  const std::string reason = std::strerror(errno);
  return {Problem,
          concat("there is no permission to open ", node.string(), " (", reason,
                 "), so drivers cannot see that GPU"),
          fixForPermission(node)};
}

}  // namespace

Findings checkDeviceNodes(const fs::path& root) {
  Findings findings;
  const fs::path renderNodes = root / "dev/dri";
  std::error_code missing;
  if (fs::exists(renderNodes, missing) &&
      faccessat(AT_FDCWD, renderNodes.c_str(), R_OK | X_OK, AT_EACCESS) != 0) {
    return {{Problem, concat("there is no permission to look in ", renderNodes.string()),
             concat("sudo chmod a+rx ", renderNodes.string())}};
  }
  for (const fs::path& node : filesStartingWith(renderNodes, "renderD"))
    findings.push_back(checkNode(node));
  for (const fs::path& node : filesStartingWith(root / "dev", "nvidia")) {
    const std::string suffix = node.filename().string().substr(std::strlen("nvidia"));
    if (suffix == "ctl" || suffix == "-uvm" || std::isdigit(suffix[0]))
      findings.push_back(checkNode(node));
  }
  for (const fs::path& gpu : filesStartingWith(root / "sys/class/drm", "renderD")) {
    std::string vendor;
    std::ifstream(gpu / "device/vendor") >> vendor;
    const fs::path node = renderNodes / gpu.filename();
    if (vendor != "0x8086" || fs::exists(node, missing)) continue;
    findings.push_back(
        {Note, concat("the machine has an Intel GPU, but ", node.string(), " is missing"),
         "Start the container with --device /dev/dri, or ask the batch system for a GPU"});
  }
  if (findings.empty()) {
    findings.push_back({Note, "no GPU has a file under /dev",
                        "If there is a GPU, load its kernel module (i915, xe or nvidia), or pass "
                        "it to the container"});
  }
  return findings;
}

}  // namespace chip::doctor
