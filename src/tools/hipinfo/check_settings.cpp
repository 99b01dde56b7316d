#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/devices/selection.h"
#include "support/settings.h"
#include "support/text.h"
#include "tools/hipinfo/doctor.h"

namespace chip::doctor {
namespace {

namespace fs = std::filesystem;
using enum Finding::Level;

// What loaders read, and people misspell as well.
constexpr const char* kLoaderSettings[] = {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES",
                                           "ZE_ENABLE_ALT_DRIVERS", "ZE_AFFINITY_MASK"};

// What module files set, for build systems to read.
constexpr std::string_view kForBuildSystems[] = {"HIP_PLATFORM", "CHIP_DIR",    "CHIP_HOME",
                                                 "CHIP_PATH",    "CHIP_PREFIX", "CHIP_ROOT",
                                                 "CHIP_VERSION"};

// Likely guesses, and settings of other runtimes, with their counterparts here.
constexpr std::pair<const char*, Setting> kCounterparts[] = {
    {"CHIP_BACKEND", Setting::Backend},
    {"CHIP_MODULE_CACHE_DIR", Setting::CacheFolder},
    {"CUDA_LAUNCH_BLOCKING", Setting::LaunchBlocking},
    {"AMD_SERIALIZE_KERNEL", Setting::LaunchBlocking},
    {"ROCR_VISIBLE_DEVICES", Setting::VisibleDevices},
    {"AMD_LOG_LEVEL", Setting::LogLevel},
};

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter != b[j])});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

std::optional<Finding> checkName(const std::string& name, const std::vector<std::string>& known) {
  if (std::ranges::count(known, name) || std::ranges::count(kForBuildSystems, name))
    return std::nullopt;
  const bool isOurs = lowercase(name).starts_with("chip_");
  for (const auto& [foreign, ours] : kCounterparts) {
    if (name == foreign && !readSetting(ours)) {
      return {{isOurs ? Problem : Note, name + " has no effect on CHIP",
               concat("Use ", settingName(ours))}};
    }
  }
  const auto distance = [&](const std::string& other) {
    return editDistance(lowercase(name), lowercase(other));
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= (isOurs ? 3 : std::min<size_t>(nearest.size() / 6, 2)))
    return {{Problem, name + " is not a setting, and looks misspelt", "Rename it to " + nearest}};
  if (!isOurs) return std::nullopt;
  std::string fix = "Unset it. The settings:";
  for (const Setting setting : allSettings()) fix += concat(' ', settingName(setting));
  return {{Problem, name + " is not a setting, and has no effect", fix}};
}

// Whether the file or folder can be written, or made.
bool canWrite(fs::path path, bool isFolder) {
  std::error_code missing;
  path = fs::absolute(path, missing);
  if (fs::exists(path, missing) && fs::is_directory(path, missing) != isFolder) return false;
  if (!fs::exists(path, missing)) {
    do path = path.parent_path();
    while (isFolder && path.has_relative_path() && !fs::exists(path, missing));
    if (!fs::is_directory(path, missing)) return false;
  }
  return access(path.c_str(), W_OK) == 0;
}

bool isListOfIndices(const std::string& value) {
  return value == "-1" || value.find_first_not_of("0123456789, ") == value.npos;
}

Finding checkValue(Setting setting, const std::string& value) {
  const std::string given = concat(settingName(setting), '=', value);
  const std::string fix = concat("Set ", settingName(setting), " to one of those, or unset it");
  if (const auto problem = settingProblem(setting)) return {Problem, *problem, fix};
  const bool isFile = setting == Setting::Trace && lowercase(value) != "summary";
  if (!value.empty() && (isFile || setting == Setting::DumpSpirv || setting == Setting::DumpIr) &&
      !canWrite(value, !isFile)) {
    return {Problem, given + " cannot be written",
            isFile ? "Name a file in a folder that you may write to, or set it to summary"
                   : "Name a folder that you may write to"};
  }
  if (const auto problem = core::DeviceFilter::fromSettings().problemWith(setting))
    return {Problem, *problem, fix};
  if (setting == Setting::VisibleDevices && !isListOfIndices(value)) {
    return {Problem, given + " is not a list of indices, and ends at its first bad entry",
            "Give indices that hipInfo shows, such as 1,0"};
  }
  if (setting == Setting::Check && value == "memory")
    return {Note, given + " makes kernels several times slower", "Unset it when you are done"};
  return {Ok, given};
}

}  // namespace

Findings checkSettings() {
  Findings findings;
  std::vector<std::string> known;
  for (const Setting setting : allSettings()) {
    known.emplace_back(settingName(setting));
    if (const auto value = readSetting(setting)) findings.push_back(checkValue(setting, *value));
  }
  for (const char* name : kLoaderSettings) {
    known.emplace_back(name);
    if (const char* value = std::getenv(name)) findings.push_back({Ok, concat(name, '=', value)});
  }
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view text = *entry;
    if (const auto finding = checkName(std::string(text.substr(0, text.find('='))), known))
      findings.push_back(*finding);
  }
  if (findings.empty()) findings.push_back({Ok, "none is set"});
  return findings;
}

}  // namespace chip::doctor
