// The OpenCL device that HIP uses, found by its name.
#pragma once

#include <CL/cl.h>
#include <hip/hip_runtime_api.h>

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bench {

inline cl_device_id deviceOfHip() {
  hipDeviceProp_t properties;
  if (hipGetDeviceProperties(&properties, 0) != hipSuccess) throw std::runtime_error("no device");
  std::array<cl_platform_id, 16> platforms{};
  // Khronos's loader cuts the list up in place, which would leave child processes its first entry.
  constexpr const char* kDriverList = "OCL_ICD_FILENAMES";
  const std::string drivers = std::getenv(kDriverList) ? std::getenv(kDriverList) : "";
  clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
  if (!drivers.empty()) setenv(kDriverList, drivers.c_str(), 1);
  for (cl_platform_id platform : platforms) {
    std::array<cl_device_id, 16> devices{};
    if (platform)
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
    for (cl_device_id device : devices) {
      std::array<char, 256> name{};
      if (device) clGetDeviceInfo(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
      if (std::string_view(name.data()).starts_with(properties.name)) return device;
    }
  }
  throw std::runtime_error("the OpenCL loader does not list HIP's device; use scripts/on");
}

}  // namespace bench
