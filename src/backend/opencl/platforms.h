// Finds OpenCL platforms: through the system's loader, and in drivers that no loader shows.
#pragma once

#include <string>
#include <vector>

#include "backend/opencl/api.h"
#include "backend/opencl/driver_list.h"

namespace chip::backend::opencl {

struct Platform {
  Api api;
  cl_platform_id id = nullptr;
};

struct PlatformSearch {
  std::vector<Platform> platforms;
  std::vector<std::string> problems;
};

PlatformSearch findInstalledPlatforms();
// NVIDIA's alone, if the other installed drivers are for CPUs; otherwise none.
PlatformSearch findNvidiaPlatformBesideCpus();
PlatformSearch findBundledPlatforms();

}  // namespace chip::backend::opencl
