// The parts of hipInfo --doctor. Each examines one thing, and says how to fix what it finds.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace chip::doctor {

struct Finding {
  // A note is something that is missing or unused, and may well be meant to be.
  enum class Level { Ok, Note, Problem };

  Level level;
  std::string text;
  std::string fix;  // empty only where all is well
};
using Findings = std::vector<Finding>;

Findings checkSettings();
Findings checkCache();
Findings checkToolchain();
// `root` holds dev/ and sys/.
Findings checkDeviceNodes(const std::filesystem::path& root = "/");

// These load drivers only in child processes, each of which gets this long.
Findings checkLoaders(unsigned seconds);
Findings checkDrivers(unsigned seconds);
Findings checkKernels(unsigned seconds);

// For one of discovery's reasons to pass a driver or device over.
Finding explainReason(const std::string& reason);

}  // namespace chip::doctor
