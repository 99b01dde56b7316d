#include "core/devices/survey.h"

#include <algorithm>

#include "backend/level_zero/discover.h"
#include "backend/opencl/discover.h"
#include "support/crash_note.h"
#include "support/imports.h"
#include "support/log.h"
#include "support/process_state.h"

namespace chip::core {
namespace {

using backend::Api;
using backend::Discovery;

void append(Discovery& all, const char* drivers, const std::function<Discovery()>& discover,
            uint32_t firstPlatform = 0) {
  const CrashNote note(concat("starting ", drivers, ". hipInfo --doctor names the one at fault"));
  Discovery more;
  startDriver([&] { more = discover(); });
  for (backend::Candidate& candidate : more.candidates) {
    candidate.platformIndex += firstPlatform;
    all.candidates.push_back(std::move(candidate));
  }
  for (const std::string& reason : more.reasonsPassedOver) {
    log(LogLevel::Info, "passed over: ", reason);
    all.reasonsPassedOver.push_back(reason);
  }
}

// Only a program that is linked to HIP, loads no code and starts no thread is sure to have just the
// null stream. Should it make more after all, they only overlap less.
bool mayUseManyStreams() {
  constexpr const char* kWaysToStreams[] = {"hipStreamCreate", "hipExtStreamCreate", "hipGraph",
                                            "chipStream", "chipDevice"};
  constexpr const char* kWaysRoundLinking[] = {"dlopen",          "dlsym", "pthread_create",
                                               "_M_start_thread", "GOMP_", "__kmpc_"};
  return !programMentions("__hipRegisterFatBinary") ||
         std::ranges::any_of(kWaysRoundLinking, programMentions) ||
         std::ranges::any_of(kWaysToStreams, otherFileMentions);
}

}  // namespace

Survey surveyDevices(Thoroughness thoroughness) {
  const DeviceFilter filter = DeviceFilter::fromSettings();
  Discovery found;
  if (filter.allow(Api::LevelZero))
    append(found, "the Level Zero drivers", backend::level_zero::discover);
  backend::opencl::Needs needs;
  if (thoroughness == Thoroughness::ForThisProgram)
    needs = {.cpusBesideGpus = !filter.takesAnyGpu(), .manyQueues = mayUseManyStreams()};
  if (filter.allow(Api::OpenCL))
    append(found, "the OpenCL drivers", [&] { return backend::opencl::discover(needs); });
  const Selection selection = selectDevices(found, filter);
  const bool wantsMore = selection.devices.empty() || filter.deviceType == "all";
  if (!wantsMore || selection.hiddenOnPurpose || !filter.allow(Api::OpenCL))
    return {found, selection};

  // The bundled driver comes after the installed ones, and only if none of them serves the CPU.
  uint32_t nextPlatform = 0;
  for (const backend::Candidate& candidate : found.candidates) {
    if (candidate.info.type == backend::DeviceType::Cpu) return {found, selection};
    nextPlatform = std::max(nextPlatform, candidate.platformIndex + 1);
  }
  append(found, "the toolchain's OpenCL drivers", backend::opencl::discoverBundled, nextPlatform);
  return {found, selectDevices(found, filter)};
}

}  // namespace chip::core
