#include "core/runtime.h"

#include "backend/level_zero/discover.h"
#include "backend/opencl/discover.h"
#include "core/lifetime.h"
#include "core/selection.h"

namespace chip::core {
namespace {

using backend::Api;
using backend::Discovery;

void append(Discovery& all, const Discovery& more, uint32_t firstPlatform = 0) {
  for (backend::Candidate candidate : more.candidates) {
    candidate.platformIndex += firstPlatform;
    all.candidates.push_back(std::move(candidate));
  }
  for (const std::string& reason : more.reasonsPassedOver) {
    log(LogLevel::Info, "passed over: ", reason);
    all.reasonsPassedOver.push_back(reason);
  }
}

Selection findDevices() {
  const DeviceWishes wishes = DeviceWishes::fromSettings();
  Discovery found;
  if (wishes.allow(Api::LevelZero)) append(found, backend::level_zero::discover());
  if (wishes.allow(Api::OpenCL)) append(found, backend::opencl::discover());
  Selection selection = selectDevices(found, wishes);
  const bool wantsMore = selection.devices.empty() || wishes.deviceType == "all";
  if (!wantsMore || selection.hiddenOnPurpose || !wishes.allow(Api::OpenCL)) return selection;

  // The bundled driver comes after the installed ones, and only if none of them serves the CPU.
  uint32_t nextPlatform = 0;
  for (const backend::Candidate& candidate : found.candidates) {
    if (candidate.info.type == backend::DeviceType::Cpu) return selection;
    nextPlatform = std::max(nextPlatform, candidate.platformIndex + 1);
  }
  append(found, backend::opencl::discoverBundled(), nextPlatform);
  return selectDevices(found, wishes);
}

std::atomic<const std::vector<Device*>*> started = nullptr;

const std::vector<Device*>* start() {
  Selection selection = findDevices();
  noteDriverStarted();
  if (selection.devices.empty()) {
    log(selection.hiddenOnPurpose ? LogLevel::Info : LogLevel::Error,
        "no device: ", selection.whyNone);
  }
  auto* list = new std::vector<Device*>;
  for (backend::Candidate& candidate : selection.devices) {
    log(LogLevel::Info, "device ", list->size(), " is ", candidate.info.name, " on ",
        candidate.info.platformName);
    list->push_back(new Device(static_cast<int>(list->size()), std::move(candidate)));
  }
  return started = list;
}

}  // namespace

std::span<Device* const> devicesIfAny() {
  static const std::vector<Device*>* const list = start();
  return *list;
}

std::span<Device* const> devicesIfStarted() {
  return started ? *started.load() : std::span<Device* const>();
}

std::span<Device* const> devices() {
  const std::span<Device* const> list = devicesIfAny();
  require(!list.empty(), hipErrorNoDevice);
  return list;
}

Device& deviceAt(int ordinal, hipError_t ifInvalid) {
  const std::span<Device* const> list = devices();
  require(static_cast<size_t>(ordinal) < list.size(), ifInvalid);
  return *list[ordinal];
}

Device& currentDevice() { return *devices()[thisThread().device]; }

}  // namespace chip::core
