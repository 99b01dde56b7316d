// Finds OpenCL platforms: through the system's loader, and in drivers that no loader shows.
#pragma once

#include <string>
#include <vector>

#include "backend/opencl/api.h"

namespace chip::backend::opencl {

struct Platform {
  Api api;
  cl_platform_id id = nullptr;
};

struct PlatformSearch {
  std::vector<Platform> platforms;
  std::vector<std::string> problems;
};

// Whether OCL_ICD_VENDORS or OCL_ICD_FILENAMES says which drivers are visible.
bool userChoseDrivers();

// The drivers that the user chose, or else the system's.
PlatformSearch findInstalledPlatforms();

// The drivers that came with CHIP's toolchain.
PlatformSearch findBundledPlatforms();

}  // namespace chip::backend::opencl
