#include "core/devices/selection.h"

#include <algorithm>
#include <charconv>

#include "support/split.h"
#include "support/text.h"

namespace chip::core {
namespace {

using backend::Api;
using backend::Candidate;
using backend::DeviceType;
using Candidates = std::vector<Candidate>;

struct NoMatch {
  std::string why;
};

std::optional<size_t> asIndex(std::string_view text) {
  size_t index = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), index);
  return error == std::errc{} && end == text.end() ? std::optional(index) : std::nullopt;
}

std::optional<Api> apiNamed(std::string name) {
  std::erase_if(name, [](char c) { return c == '-' || c == '_' || c == ' '; });
  if (name == "opencl") return Api::OpenCL;
  if (name == "level0" || name == "levelzero") return Api::LevelZero;
  return std::nullopt;
}

bool isDefault(const std::string& wanted) { return wanted.empty() || wanted == "default"; }

bool mentions(const std::string& name, const std::string& wanted) {
  return lowercase(name).find(wanted) != std::string::npos;
}

// Both functions take a device and its place in the list.
template <class Matches, class Label>
void narrow(Candidates& devices, Setting setting, const std::string& wanted, Matches matches,
            Label label) {
  Candidates kept;
  std::vector<std::string> choices;
  for (size_t place = 0; place < devices.size(); ++place) {
    if (matches(devices[place], place)) kept.push_back(devices[place]);
    const std::string choice = label(devices[place], place);
    if (!std::ranges::count(choices, choice)) choices.push_back(choice);
  }
  if (kept.empty()) {
    std::string why = concat(settingName(setting), '=', wanted, " matches nothing. The choices: ");
    for (const std::string& choice : choices)
      why += (&choice == choices.data() ? "" : ", ") + choice;
    throw NoMatch{why};
  }
  devices = std::move(kept);
}

std::string numberedDevice(const Candidate& device, size_t place) {
  return concat(place, " (", device.info.name, ")");
}

void narrowByPlatform(Candidates& devices, const std::string& wanted) {
  const auto matches = [&](const Candidate& device, size_t) {
    if (const auto index = asIndex(wanted)) return device.platformIndex == *index;
    const bool isPocl = device.info.platformName == "Portable Computing Language";
    return mentions(device.info.platformName, wanted) || (isPocl && wanted == "pocl");
  };
  narrow(devices, Setting::Platform, wanted, matches, [](const Candidate& device, size_t) {
    return concat(device.platformIndex, " (", device.info.platformName, ")");
  });
}

bool isSameGpu(const backend::DeviceInfo& one, const backend::DeviceInfo& other) {
  if (one.type != DeviceType::Gpu || other.type != DeviceType::Gpu) return false;
  return one.pci && other.pci ? one.pci == other.pci : one.vendorId == other.vendorId;
}

void dropOpenClTwins(Candidates& devices) {
  const Candidates all = devices;
  std::erase_if(devices, [&](const Candidate& device) {
    return device.info.api == Api::OpenCL && std::ranges::any_of(all, [&](const Candidate& other) {
             return other.info.api == Api::LevelZero && isSameGpu(device.info, other.info);
           });
  });
}

// As in HIP, the list ends at its first entry that names no device.
Candidates visibleOnes(const Candidates& devices, const std::string& wanted) {
  Candidates visible;
  std::vector<size_t> taken;
  for (const std::string& entry : split(wanted, ',')) {
    const size_t index = asIndex(trimmed(entry)).value_or(devices.size());
    if (index >= devices.size()) break;
    if (std::ranges::count(taken, index)) continue;
    taken.push_back(index);
    visible.push_back(devices[index]);
  }
  return visible;
}

Candidates narrowed(Candidates devices, const DeviceFilter& filter) {
  std::ranges::stable_sort(devices, {}, [](const Candidate& device) {
    return std::tuple(device.info.type, device.info.integrated, device.info.api);
  });
  if (!isDefault(filter.backend)) {
    narrow(
        devices, Setting::Backend, filter.backend,
        [&](const Candidate& device, size_t) { return filter.allow(device.info.api); },
        [](const Candidate& device, size_t) { return apiName(device); });
  }
  if (!isDefault(filter.platform)) narrowByPlatform(devices, filter.platform);
  dropOpenClTwins(devices);
  if (!isDefault(filter.deviceType) && filter.deviceType != "all") {
    narrow(
        devices, Setting::DeviceType, filter.deviceType,
        [&](const Candidate& device, size_t) {
          return typeName(device).starts_with(filter.deviceType);
        },
        [](const Candidate& device, size_t) { return typeName(device); });
  }
  if (!isDefault(filter.device)) {
    const auto matches = [&](const Candidate& device, size_t place) {
      const auto index = asIndex(filter.device);
      return index ? place == *index : mentions(device.info.name, filter.device);
    };
    narrow(devices, Setting::Device, filter.device, matches, numberedDevice);
  }
  if (filter.deviceType != "all") {
    const DeviceType best = devices.front().info.type;
    std::erase_if(devices, [&](const Candidate& device) { return device.info.type != best; });
  }
  if (!filter.visibleDevices) return devices;
  Candidates visible = visibleOnes(devices, *filter.visibleDevices);
  narrow(
      devices, Setting::VisibleDevices, *filter.visibleDevices,
      [&](const Candidate&, size_t) { return !visible.empty(); }, numberedDevice);
  return visible;
}

}  // namespace

std::string apiName(const Candidate& device) {
  return device.info.api == Api::OpenCL ? "opencl" : "level0";
}

std::string typeName(const Candidate& device) {
  if (device.info.type == DeviceType::Gpu) return "gpu";
  return device.info.type == DeviceType::Cpu ? "cpu" : "accelerator";
}

DeviceFilter DeviceFilter::fromSettings() {
  const auto read = [](Setting setting) { return readSetting(setting).value_or(""); };
  return {read(Setting::Backend), read(Setting::Platform), read(Setting::Device),
          read(Setting::DeviceType), readSetting(Setting::VisibleDevices)};
}

bool DeviceFilter::allow(Api api) const { return isDefault(backend) || apiNamed(backend) == api; }

bool DeviceFilter::takesAnyGpu() const {
  return isDefault(platform) && isDefault(device) && (isDefault(deviceType) || deviceType == "gpu");
}

std::optional<std::string> DeviceFilter::problemWith(Setting setting) const {
  const auto problem = [&](const std::string& wanted, const char* choices) {
    return concat(settingName(setting), '=', wanted, " matches nothing. The choices: ", choices);
  };
  const auto meansType = [&](std::string_view type) { return type.starts_with(deviceType); };
  if (setting == Setting::Backend && !isDefault(backend) && !apiNamed(backend))
    return problem(backend, "level0, opencl");
  if (setting == Setting::DeviceType && !isDefault(deviceType) && deviceType != "all" &&
      std::ranges::none_of(std::array{"gpu", "accelerator", "cpu"}, meansType))
    return problem(deviceType, "gpu, accelerator, cpu, all");
  return std::nullopt;
}

Selection selectDevices(const backend::Discovery& found, const DeviceFilter& filter) {
  if (filter.visibleDevices == "" || filter.visibleDevices == "-1") {
    return {.whyNone = concat(settingName(Setting::VisibleDevices), " hides every device"),
            .hiddenOnPurpose = true};
  }
  if (const auto problem = filter.problemWith(Setting::Backend)) return {.whyNone = *problem};
  std::string why = "no driver has a device that can run HIP kernels";
  if (!isDefault(filter.backend))
    why += concat(" with ", settingName(Setting::Backend), '=', filter.backend);
  try {
    if (!found.candidates.empty()) return {.devices = narrowed(found.candidates, filter)};
  } catch (const NoMatch& failure) {
    why = failure.why;
  }
  for (const std::string& reason : found.reasonsPassedOver) why += "\n  passed over: " + reason;
  return {.whyNone = why};
}

}  // namespace chip::core
