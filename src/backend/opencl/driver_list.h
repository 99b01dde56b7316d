// Which OpenCL drivers the settings and the .icd files name. Nothing here loads one.
#pragma once

#include <string>
#include <vector>

namespace chip::backend::opencl {

inline constexpr const char* kLoader = "libOpenCL.so.1";

struct DriverList {
  struct Entry {
    std::string library;
    std::string namedBy;
    bool isGuess = false;  // so its absence is no problem
  };
  std::vector<Entry> entries;
  std::vector<std::string> problems;
};

// Given only libraries, a loader would add the system's drivers or ignore the setting.
bool loaderIsWanted();

// Those that OCL_ICD_VENDORS and OCL_ICD_FILENAMES choose, or else the system's.
DriverList installedDrivers();

// Those that came with CHIP's toolchain; none if the user chose.
DriverList bundledDrivers();

}  // namespace chip::backend::opencl
