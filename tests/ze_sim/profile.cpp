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
            .migratesWholeAllocations = true,
            .doubles = false,
            .virtualMemory = false,
            .mapsSystemMemory = false,
            .timestampBits = 24,
            .maxGroupSize = 512,
            .maxFillPatternBytes = 1},
    Profile{.name = "subgroups",
            .apiMinorVersion = 13,
            .startsByZeInit = false,
            .integrated = true,
            .floatAtomics = true,
            .subgroups = true,
            .argumentBytes = 2048},
};

std::string_view setting(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

Profile chooseProfile() {
  for (Profile candidate : kProfiles) {
    if (candidate.name != setting("ZE_SIM_PROFILE")) continue;
    // As Intel's driver does.
    candidate.doubles |=
        setting("OverrideDefaultFP64Settings") == "1" && setting("IGC_EnableDPEmulation") == "1";
    return candidate;
  }
  report("ZE_SIM_PROFILE must be tiles, old or subgroups");
}

}  // namespace

const Profile& profile() {
  static const Profile chosen = chooseProfile();
  return chosen;
}

}  // namespace ze_sim
