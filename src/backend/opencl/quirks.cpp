#include "backend/opencl/quirks.h"

namespace chip::backend::opencl {

Quirks quirksOf(std::string_view platformName, bool isCpu) {
  if (platformName.starts_with("NVIDIA")) {
    return {.takesPtx = true,
            .mappedBuffersArePinned = true,
            .svmIsAlwaysResident = true,
            .hasNvidiaRoom = true,
            .understatesBlockLimit = true,
            .sharedBytesWithParameter = (48 << 10) - 32,
            .startsUnflushed = true,
            .buildOptions = ""};
  }
  if (platformName.starts_with("Intel")) {
    return {.divergentShuffles = true,
            .startsUnflushed = isCpu,
            .takesLlvmIntrinsics = isCpu,
            .coarseNativeMath = isCpu,
            .kernelClockKilohertz = isCpu ? 1'000'000u : 0,
            .buildOptions = "-cl-std=CL3.0"};
  }
  if (platformName == "Portable Computing Language") {
    return {
        .startsUnflushed = isCpu, .takesLlvmIntrinsics = isCpu, .buildOptions = "-cl-std=CL3.0"};
  }
  return {};
}

}  // namespace chip::backend::opencl
