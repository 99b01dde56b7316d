#include "backend/intel_gpu.h"

#include <link.h>
#include <unistd.h>

#include <filesystem>
#include <set>

#include "support/environment.h"
#include "support/text.h"

namespace chip::backend {
namespace {

uint32_t architectureOf(uint32_t ipVersion) { return ipVersion >> 22; }
uint32_t releaseOf(uint32_t ipVersion) { return ipVersion >> 14 & 0xff; }

// Before Xe-HPC, and on Xe-LPG, the driver promises a cooperative kernel only one block.
bool keepsOneBlockResident(uint32_t ipVersion) {
  const bool isPonteVecchio = architectureOf(ipVersion) == 12 && releaseOf(ipVersion) / 10 == 6;
  return ipVersion != 0 && architectureOf(ipVersion) <= 12 && !isPonteVecchio;
}

// Xe-LP and Xe-HPG. A driver too old to tell is taken at its word, unless that is overridden.
bool lacksDoubles(uint32_t ipVersion) {
  if (ipVersion == 0) return environmentVariable("OverrideDefaultFP64Settings") == "1";
  return architectureOf(ipVersion) == 12 && releaseOf(ipVersion) < 60;
}

int addIfCompiler(dl_phdr_info* library, size_t, void* parts) {
  namespace fs = std::filesystem;
  if (!fs::path(library->dlpi_name).filename().string().starts_with("libigc.so")) return 0;
  std::error_code ignored;
  const fs::path file = fs::canonical(library->dlpi_name, ignored);
  static_cast<std::set<std::string>*>(parts)->insert(
      concat(file.filename().string(), ':', fs::file_size(file, ignored)));
  return 0;
}

}  // namespace

std::string completeIntelGpu(DeviceInfo& info, uint32_t ipVersion, uint32_t driverBuild) {
  info.promisesResidentBlocks = true;
  info.takesMemoryHints = true;
  info.dynamicSharedStep = 1024;
  info.launchesCooperatively = !keepsOneBlockResident(ipVersion);
  // No driver advertises it, and the compiler's support was broken until July 2025.
  constexpr uint32_t kBuildOf2535 = 35096;
  info.target.shaderClock = driverBuild >= kBuildOf2535;
  // Intel's own switch for emulation makes the device claim fp64.
  info.target.emulatesDoubles = !info.hasDoubles || lacksDoubles(ipVersion);
  if (!info.target.emulatesDoubles) return "";
  info.hasDoubles = true;
  // The compiler of 22.43 can crash on it.
  constexpr uint32_t kBuildOf2243 = 24595;
  info.buildsDoubleMathInCalls = driverBuild > kBuildOf2243;
  info.target.doubleAtomicAdd = false;
  // The compiler reads this only in a process's first build, so every build has it.
  return " -igc_opts 'EnableDPEmulation=1'";
}

std::string intelCompilerIdentity() {
  std::set<std::string> parts;
  dl_iterate_phdr(addIfCompiler, &parts);
  for (char** setting = environ; *setting; ++setting)
    if (std::string_view(*setting).starts_with("IGC_")) parts.insert(*setting);
  std::string identity;
  for (const std::string& part : parts) identity += ' ' + part;
  return identity;
}

}  // namespace chip::backend
