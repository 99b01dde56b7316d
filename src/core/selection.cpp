#include "core/selection.h"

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

bool isDefault(const std::string& wish) { return wish.empty() || wish == "default"; }

bool mentions(const std::string& name, const std::string& wish) {
  return lowercase(name).find(wish) != std::string::npos;
}

// Both functions take a device and its place in the list.
template <class Matches, class Label>
void narrow(Candidates& devices, Setting setting, const std::string& wish, Matches matches,
            Label label) {
  Candidates kept;
  std::vector<std::string> choices;
  for (size_t place = 0; place < devices.size(); ++place) {
    if (matches(devices[place], place)) kept.push_back(devices[place]);
    const std::string choice = label(devices[place], place);
    if (!std::ranges::count(choices, choice)) choices.push_back(choice);
  }
  if (kept.empty()) {
    std::string why = concat(settingName(setting), '=', wish, " matches nothing. The choices: ");
    for (const std::string& choice : choices)
      why += (&choice == choices.data() ? "" : ", ") + choice;
    throw NoMatch{why};
  }
  devices = std::move(kept);
}

std::string numberedDevice(const Candidate& device, size_t place) {
  return concat(place, " (", device.info.name, ")");
}

void narrowByPlatform(Candidates& devices, const std::string& wish) {
  const auto matches = [&](const Candidate& device, size_t) {
    if (const auto index = asIndex(wish)) return device.platformIndex == *index;
    const bool isPocl = device.info.platformName == "Portable Computing Language";
    return mentions(device.info.platformName, wish) || (isPocl && wish == "pocl");
  };
  narrow(devices, Setting::Platform, wish, matches, [](const Candidate& device, size_t) {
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
Candidates visibleOnes(const Candidates& devices, const std::string& wish) {
  Candidates visible;
  std::vector<size_t> taken;
  for (const std::string& entry : split(wish, ',')) {
    const size_t index = asIndex(trimmed(entry)).value_or(devices.size());
    if (index >= devices.size()) break;
    if (std::ranges::count(taken, index)) continue;
    taken.push_back(index);
    visible.push_back(devices[index]);
  }
  return visible;
}

Candidates narrowed(Candidates devices, const DeviceWishes& wishes) {
  std::ranges::stable_sort(devices, {}, [](const Candidate& device) {
    return std::tuple(device.info.type, device.info.integrated, device.info.api);
  });
  if (!isDefault(wishes.backend)) {
    narrow(
        devices, Setting::Backend, wishes.backend,
        [&](const Candidate& device, size_t) { return wishes.allow(device.info.api); },
        [](const Candidate& device, size_t) { return apiName(device); });
  }
  if (!isDefault(wishes.platform)) narrowByPlatform(devices, wishes.platform);
  dropOpenClTwins(devices);
  if (!isDefault(wishes.deviceType) && wishes.deviceType != "all") {
    narrow(
        devices, Setting::DeviceType, wishes.deviceType,
        [&](const Candidate& device, size_t) {
          return typeName(device).starts_with(wishes.deviceType);
        },
        [](const Candidate& device, size_t) { return typeName(device); });
  }
  if (!isDefault(wishes.device)) {
    const auto matches = [&](const Candidate& device, size_t place) {
      const auto index = asIndex(wishes.device);
      return index ? place == *index : mentions(device.info.name, wishes.device);
    };
    narrow(devices, Setting::Device, wishes.device, matches, numberedDevice);
  }
  if (wishes.deviceType != "all") {
    const DeviceType best = devices.front().info.type;
    std::erase_if(devices, [&](const Candidate& device) { return device.info.type != best; });
  }
  if (!wishes.visibleDevices) return devices;
  Candidates visible = visibleOnes(devices, *wishes.visibleDevices);
  narrow(
      devices, Setting::VisibleDevices, *wishes.visibleDevices,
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

DeviceWishes DeviceWishes::fromSettings() {
  const auto read = [](Setting setting) { return readSetting(setting).value_or(""); };
  return {read(Setting::Backend), read(Setting::Platform), read(Setting::Device),
          read(Setting::DeviceType), readSetting(Setting::VisibleDevices)};
}

bool DeviceWishes::allow(Api api) const { return isDefault(backend) || apiNamed(backend) == api; }

std::optional<std::string> DeviceWishes::problemWith(Setting setting) const {
  const auto problem = [&](const std::string& wish, const char* choices) {
    return concat(settingName(setting), '=', wish, " matches nothing. The choices: ", choices);
  };
  const auto meansType = [&](std::string_view type) { return type.starts_with(deviceType); };
  if (setting == Setting::Backend && !isDefault(backend) && !apiNamed(backend))
    return problem(backend, "level0, opencl");
  if (setting == Setting::DeviceType && !isDefault(deviceType) && deviceType != "all" &&
      std::ranges::none_of(std::array{"gpu", "accelerator", "cpu"}, meansType))
    return problem(deviceType, "gpu, accelerator, cpu, all");
  return std::nullopt;
}

Selection selectDevices(const backend::Discovery& found, const DeviceWishes& wishes) {
  if (wishes.visibleDevices == "" || wishes.visibleDevices == "-1") {
    return {.whyNone = concat(settingName(Setting::VisibleDevices), " hides every device"),
            .hiddenOnPurpose = true};
  }
  if (const auto problem = wishes.problemWith(Setting::Backend)) return {.whyNone = *problem};
  std::string why = "no driver has a device that can run HIP kernels";
  if (!isDefault(wishes.backend))
    why += concat(" with ", settingName(Setting::Backend), '=', wishes.backend);
  try {
    if (!found.candidates.empty()) return {.devices = narrowed(found.candidates, wishes)};
  } catch (const NoMatch& failure) {
    why = failure.why;
  }
  for (const std::string& reason : found.reasonsPassedOver) why += "\n  passed over: " + reason;
  return {.whyNone = why};
}

}  // namespace chip::core
