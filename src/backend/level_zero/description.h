// What a Level Zero driver says about itself and its devices.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "backend/device_info.h"
#include "backend/level_zero/api.h"

namespace chip::backend::level_zero {

struct DriverDescription {
  ze_driver_handle_t handle = nullptr;
  uint32_t apiVersion = 0;
  uint32_t version = 0;
  bool sharesMemory = false;
  std::vector<std::string> extensions;
  // A GPU with several tiles gives one device for each.
  std::vector<ze_device_handle_t> devices;

  bool offers(std::string_view extension) const;
};

// Intel's compiler honours the first even where the device does not advertise it. Without the
// second, kernels address a buffer with 32-bit offsets, and host memory may be larger than that
// whatever the device has.
inline constexpr const char* kBuildOptions =
    "-ze-fp32-correctly-rounded-divide-sqrt -ze-opt-greater-than-4GB-buffer-required";

// A group of like engines.
struct Engines {
  uint32_t ordinal = 0;
  uint32_t count = 0;
  size_t maxFillPatternBytes = 0;
};

struct DeviceDescription {
  ze_device_handle_t handle = nullptr;
  ze_driver_handle_t driver = nullptr;
  DeviceInfo info;

  uint32_t apiVersion = 0;
  uint32_t driverBuild = 0;
  Engines compute;
  std::optional<Engines> copy;
  std::set<uint32_t> computeOrdinals;  // of every group that runs kernels
  // A larger allocation needs the relaxed-limits descriptor.
  uint64_t plainAllocationBytes = 0;
  bool sharesAcrossDevices = false;  // MemoryKind::Shared
  bool mapsHostPages = false;
  bool tellsFreeMemory = false;
  uint32_t ipVersion = 0;  // zero if unknown
  std::string buildOptions = kBuildOptions;
  double nanosecondsPerTick = 0;
  uint32_t timestampBits = 0;

  // Intel's driver has them from 24.35, long before it reports that version of the API.
  bool hasInOrderLists() const {
    constexpr uint32_t kBuildOf2435 = 30872;
    return apiVersion >= kInOrderVersion || driverBuild >= kBuildOf2435;
  }
};

DriverDescription describeDriver(ze_driver_handle_t handle);

// Throws, with the reason, if the device cannot run our code.
DeviceDescription describeDevice(const DriverDescription& driver, ze_device_handle_t handle);

}  // namespace chip::backend::level_zero
