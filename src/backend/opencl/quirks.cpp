#include "backend/opencl/quirks.h"

namespace chip::backend::opencl {

Quirks quirksOf(std::string_view platformName, DeviceType type) {
  const bool isCpu = type == DeviceType::Cpu;
  if (platformName.starts_with("NVIDIA")) {
    return {.takesPtx = true,
            .buffersHaveAddresses = true,
            .reportsFreeMemoryByNvml = true,
            .understatesBlockLimit = true,
            .sharedBytesWithParameter = (48 << 10) - 32,
            .startsUnflushed = true,
            .markersAwaitAllQueues = true,
            .timedMarkersNeedNoFlush = true,
            .profilingSlowsCopies = true,
            .buildOptions = "-cl-nv-verbose"};
  }
  if (platformName.starts_with("Intel")) {
    return {.isIntelGpu = type == DeviceType::Gpu,
            .divergentShuffles = true,
            .startsUnflushed = isCpu,
            .markersNeedNoFlush = isCpu,
            .roundsDivision = type == DeviceType::Gpu,
            .coarseNativeMath = isCpu,
            .waitersRunKernels = isCpu,
            .threadPool = isCpu ? ThreadPoolKind::Tbb : ThreadPoolKind::Unknown,
            .kernelClockKilohertz = isCpu ? 1'000'000u : 0,
            .buildOptions = "-cl-std=CL3.0"};
  }
  if (platformName == "Portable Computing Language") {
    return {.startsUnflushed = isCpu,
            .markersNeedNoFlush = isCpu,
            .compilesInChildren = true,
            .loadsKernelsAsLibraries = isCpu,
            .threadPool = isCpu ? ThreadPoolKind::Pocl : ThreadPoolKind::Unknown,
            .buildOptions = "-cl-std=CL3.0"};
  }
  return {};
}

bool isNvidiaLibrary(const std::filesystem::path& library) {
  return library.filename().string().starts_with("libnvidia-opencl.so");
}

bool isCpuLibrary(const std::filesystem::path& library) {
  const std::string name = library.filename();
  return name.starts_with("libpocl.so") || name.starts_with("libintelocl.so");
}

}  // namespace chip::backend::opencl
