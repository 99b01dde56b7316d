// Everything that the backend needs to know of a device, gathered without opening it.
#pragma once

#include <optional>
#include <string>

#include "backend/device_info.h"
#include "backend/opencl/discover.h"
#include "backend/opencl/platforms.h"
#include "backend/opencl/quirks.h"

namespace chip::backend::opencl {

struct Description {
  Platform platform;
  cl_device_id id = nullptr;
  DeviceInfo info;
  Quirks quirks;
  MemoryModel memoryModel = MemoryModel::Svm;
  std::string buildOptions;
  std::string compilerOptions;  // the part of those that every build must have
  bool hasSvmAtomics = false;
  bool hasPriorities = false;

  uint64_t plainAllocationBytes = UINT64_MAX;  // a larger allocation needs a flag

  // Intel's GPU driver is reported to miss user events, and to give markers' times out of order.
  // Other drivers take the same way under its memory model, so that it is tested.
  bool distrustsEvents() const { return memoryModel == MemoryModel::Usm; }
  bool runsKernelsInProcess() const { return quirks.threadPool != ThreadPoolKind::Unknown; }
};

// Throws Failure::Unsupported, with the reason, if the device cannot run our code.
Description describe(const Platform& platform, cl_device_id id, std::optional<MemoryModel> model);

}  // namespace chip::backend::opencl
