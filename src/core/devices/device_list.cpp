#include "core/devices/device_list.h"

#include "core/devices/lifetime.h"
#include "core/devices/survey.h"

namespace chip::core {
namespace {

std::atomic<const std::vector<Device*>*> started = nullptr;

const std::vector<Device*>* start() {
  Selection selection = surveyDevices(Thoroughness::ForThisProgram).selection;
  noteDriverStarted();
  if (selection.devices.empty()) {
    log(selection.hiddenOnPurpose ? LogLevel::Info : LogLevel::Error,
        "no device: ", selection.whyNone, "\n  hipInfo --doctor says how to fix it");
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
