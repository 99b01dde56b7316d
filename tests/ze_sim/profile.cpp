#include "ze_sim/profile.h"

#include <array>
#include <cstdlib>

#include "ze_sim/report.h"

namespace ze_sim {
namespace {

constexpr std::array kProfiles{
    Profile{.name = "tiles", .apiMinorVersion = 13, .tiles = true, .takesAnyPointer = true},
    Profile{.name = "old",
            .apiMinorVersion = 1,
            .driverBuild = 25593,
            .migratesWholeAllocations = true,
            .doubles = false,
            .pinnedAtomics = false,
            .virtualMemory = false,
            .mapsSystemMemory = false,
            .timestampBits = 24,
            .maxGroupSize = 512,
            .ipVersion = 12 << 22,
            .residentGroups = 1,
            .maxFillPatternBytes = 1},
    Profile{.name = "subgroups",
            .apiMinorVersion = 13,
            .startsByZeInit = false,
            .integrated = true,
            .floatAtomics = true,
            .subgroups = true,
            .argumentBytes = 2048},
    Profile{.name = "emulating", .apiMinorVersion = 13, .doubles = false, .subgroups = true},
    Profile{.name = "card",
            .apiMinorVersion = 13,
            .migratesWholeAllocations = true,
            .claimsPageableMemory = true},
};

std::string_view setting(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

Profile chooseProfile() {
  for (Profile candidate : kProfiles) {
    if (candidate.name != setting("ZE_SIM_PROFILE")) continue;
    if (const char* limit = std::getenv("ZE_SIM_KERNEL_THREADS"))
      candidate.maxKernelGroupSize = std::atoi(limit);
    return candidate;
  }
  report("ZE_SIM_PROFILE must be tiles, old, subgroups, emulating or card");
}

}  // namespace

const Profile& profile() {
  static const Profile chosen = chooseProfile();
  return chosen;
}

}  // namespace ze_sim
