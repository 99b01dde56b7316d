// Each driver is started alone, so that one that crashes or hangs is named and spares the others.
#include <set>

#include "backend/opencl/driver_list.h"
#include "support/settings.h"
#include "support/text.h"
#include "tools/hipinfo/doctor.h"
#include "tools/hipinfo/probe.h"

namespace chip::doctor {
namespace {

using enum Finding::Level;
using backend::opencl::DriverList;

constexpr Setting kChoosers[] = {Setting::Backend, Setting::Platform, Setting::DeviceType,
                                 Setting::Device, Setting::VisibleDevices};
constexpr std::string_view kOneDriver = "OCL_ICD_FILENAMES";

struct UsableDevice {
  json identity;
  std::string driver;
  Changes changes;             // that make it device 0
  std::string bundledLibrary;  // empty unless the driver is the toolchain's

  std::string get(const char* what) const { return identity.at(what); }
  std::string title() const {
    return concat(get("name"), " (", get("type"), ") on platform '", get("platform"), "' ",
                  get("version"), ", from ", driver);
  }
};

Changes everyDeviceOf(const std::string& api) {
  Changes changes;
  for (const Setting setting : kChoosers) changes.emplace_back(settingName(setting));
  changes.push_back(concat(settingName(Setting::Backend), '=', api));
  changes.push_back(concat(settingName(Setting::DeviceType), "=all"));
  return changes;
}

class Inventory {
 public:
  explicit Inventory(unsigned seconds) : seconds_(seconds) {
    const char* chosen = std::getenv("ZE_ENABLE_ALT_DRIVERS");
    const std::string levelZero =
        concat("the Level Zero driver", chosen ? " " : "", chosen ? chosen : "");
    for (const std::string& reason :
         add(levelZero, everyDeviceOf("level0"), "CHIP_BE=opencl leaves it out")) {
      if (reason.find("cannot open the loader") == reason.npos)
        findings.push_back(explainReason(reason));
    }
    addEach(backend::opencl::installedDrivers(), false);
    addEach(backend::opencl::bundledDrivers(), true);
    // A loader may know of more places than we do.
    if (!aDriverFailed_)
      add("the OpenCL loader", everyDeviceOf("opencl"),
          "OCL_ICD_FILENAMES=LIBRARY does without it");
  }

  Findings findings;
  std::vector<UsableDevice> devices;

 private:
  // Gives the reasons for what was passed over.
  std::vector<std::string> add(const std::string& driver, const Changes& changes,
                               const std::string& wayRound,
                               const std::string& bundledLibrary = {}) {
    const ProbeResult result = probe("devices", seconds_, changes);
    if (!result.failure.empty()) {
      aDriverFailed_ = true;
      findings.push_back(
          {Problem, concat(driver, ' ', result.failure, " when it was started", result.output),
           "Update or reinstall it. Until then, " + wayRound});
      return {};
    }
    size_t place = 0;
    for (const json& identity : result.answer.at("devices")) {
      UsableDevice device{identity, driver, changes, bundledLibrary};
      device.changes.push_back(concat(settingName(Setting::Device), '=', place++));
      if (!std::ranges::count(devices, identity, &UsableDevice::identity))
        devices.push_back(device);
    }
    return result.answer.at("reasons");
  }

  void addEach(const DriverList& list, bool isBundled) {
    for (const std::string& problem : list.problems) findings.push_back(explainReason(problem));
    for (const auto& [library, namedBy, isGuess] : list.entries) {
      if (!libraries_.insert(library).second) continue;
      Changes changes = everyDeviceOf("opencl");
      changes.insert(changes.end(), {"OCL_ICD_VENDORS", concat(kOneDriver, '=', library)});
      const std::string driver = concat("the OpenCL driver ", library, " (named by ", namedBy, ')');
      for (const std::string& reason :
           add(driver, changes,
               concat("remove it from ", namedBy, ", or list the other drivers alone in ",
                      kOneDriver),
               isBundled ? library : "")) {
        if (isGuess && reason.find("cannot be loaded") != reason.npos) continue;
        findings.push_back(explainReason(reason.starts_with(kOneDriver)
                                             ? namedBy + reason.substr(kOneDriver.size())
                                             : concat(reason, " (driver ", library, ')')));
      }
    }
  }

  unsigned seconds_;
  bool aDriverFailed_ = false;
  std::set<std::string> libraries_;
};

const Inventory& inventory(unsigned seconds) {
  static const Inventory only(seconds);
  return only;
}

std::string choosersInForce() {
  std::string list;
  for (const Setting setting : kChoosers) {
    if (const auto value = readSetting(setting))
      list += concat(list.empty() ? "" : " ", settingName(setting), '=', *value);
  }
  return list;
}

Finding explainUnused(const UsableDevice& device, const json& used) {
  const std::string choosers = choosersInForce();
  const bool hasTwin = std::ranges::any_of(used, [&](const json& other) {
    return other.at("api") != device.get("api") && other.at("name") == device.get("name");
  });
  const bool isBundled = !device.bundledLibrary.empty();
  const bool isOutranked = !used.empty() && used[0].at("type") != device.get("type");
  const std::string why = hasTwin ? "the same GPU is used through the other API"
                          : !choosers.empty()
                              ? concat("the settings ", choosers, " do not choose it")
                          : isBundled   ? "the toolchain's driver serves only where no other does"
                          : isOutranked ? "only devices of the best type are listed"
                                        : "Level Zero shows the same GPU";
  const std::string choice =
      isBundled ? concat(kOneDriver, '=', device.bundledLibrary)
                : concat("CHIP_BE=", device.get("api"), " CHIP_PLATFORM='", device.get("platform"),
                         "' CHIP_DEVICE_TYPE=", device.get("type"));
  return {
      Note, concat("passed over: ", device.title(), ": ", why),
      concat("To use it, ", choosers.empty() ? "" : "unset those settings and ", "set ", choice)};
}

}  // namespace

Findings checkLoaders(unsigned seconds) {
  const ProbeResult result = probe("loaders", seconds);
  if (!result.failure.empty()) {
    return {{Problem, concat("opening the loaders ", result.failure, result.output),
             "Reinstall libOpenCL.so.1 and libze_loader.so.1, and look for others of those names "
             "in LD_LIBRARY_PATH"}};
  }
  Findings findings;
  for (const auto& [name, loader] : result.answer.items()) {
    const bool isOpenCl = name == backend::opencl::kLoader;
    const std::string title = isOpenCl ? "the OpenCL loader" : "the Level Zero loader";
    if (isOpenCl && !backend::opencl::loaderIsWanted()) {
      findings.push_back(
          {Ok, concat(title, " is not opened, as ", kOneDriver, " names the drivers")});
    } else if (loader.contains("path")) {
      findings.push_back({Ok, concat(title, " was opened from ", loader.value("path", ""))});
    } else {
      findings.push_back(
          {Note, concat(title, " was not opened: ", loader.value("error", "")),
           isOpenCl ? "None is needed, as CHIP reads the .icd files itself. Other OpenCL programs "
                      "need ocl-icd-libopencl1"
                    : "Needed only for Intel GPUs: install libze1, or add its folder to "
                      "LD_LIBRARY_PATH"});
    }
  }
  return findings;
}

Findings checkDrivers(unsigned seconds) {
  const Inventory& all = inventory(seconds);
  Findings findings = all.findings;
  const ProbeResult program = probe("devices", seconds);
  if (!program.failure.empty()) {
    findings.push_back({Problem,
                        concat("a program that starts all these drivers ", program.failure),
                        "Fix or leave out the driver named above. If none is, two drivers clash: "
                        "choose one with CHIP_BE and OCL_ICD_FILENAMES"});
    return findings;
  }
  const json& used = program.answer.at("devices");
  for (const UsableDevice& device : all.devices) {
    const auto place = std::find(used.begin(), used.end(), device.identity);
    findings.push_back(
        place == used.end()
            ? explainUnused(device, used)
            : Finding{Ok, concat("used as device ", place - used.begin(), ": ", device.title())});
  }
  if (used.empty()) {
    findings.push_back(
        {Problem, "programs see no device: " + program.answer.value("whyNone", ""),
         all.devices.empty()
             ? "Install a driver: Intel's compute runtime, NVIDIA's driver, or PoCL 7 for the CPU. "
               "With OCL_ICD_VENDORS and OCL_ICD_FILENAMES unset, the toolchain's PoCL is used"
             : "Change or unset " + choosersInForce()});
  }
  return findings;
}

Findings checkKernels(unsigned seconds) {
  Findings findings;
  for (const UsableDevice& device : inventory(seconds).devices) {
    Changes changes = device.changes;
    changes.push_back(concat(settingName(Setting::CacheMegabytes), "=0"));  // to try the compiler
    const ProbeResult result = probe("kernels", seconds, changes);
    const std::string failure =
        result.failure.empty() ? result.answer.value("error", "") : "the driver " + result.failure;
    if (failure.empty()) {
      findings.push_back({Ok, "kernels run on " + device.title()});
    } else {
      findings.push_back({Problem,
                          concat("kernels fail on ", device.title(), ": ", failure, result.output),
                          "Fix any problem under Toolchain; if there is none, update the driver. "
                          "Until then, choose another with CHIP_BE or CHIP_PLATFORM"});
    }
  }
  if (findings.empty())
    findings.push_back({Problem, "there is no device to run a kernel on", "See Drivers"});
  return findings;
}

}  // namespace chip::doctor
