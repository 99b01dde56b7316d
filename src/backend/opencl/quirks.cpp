#include "backend/opencl/quirks.h"

#include <cstdlib>

namespace chip::backend::opencl {
namespace {

// PoCL 7 would rather compute a value again than save it across a barrier, and does so even with a
// load whose memory has changed meanwhile: valid kernels silently go wrong. Only the environment
// turns that off. This runs at load, as changing the environment is not safe among threads.
__attribute__((constructor)) void keepPoclFromRepeatingLoads() {
  setenv("POCL_PREGION_VALUE_REMAT", "0", /*replace=*/0);
}

}  // namespace

Quirks quirksOf(std::string_view platformName, bool isCpu) {
  if (platformName.starts_with("NVIDIA")) {
    return {.takesPtx = true,
            .mappedBuffersArePinned = true,
            .svmIsAlwaysResident = true,
            .understatesBlockLimit = true,
            .startsUnflushed = true,
            .buildOptions = ""};
  }
  if (platformName.starts_with("Intel")) {
    return {.divergentShuffles = true,
            .startsUnflushed = isCpu,
            .takesLlvmIntrinsics = isCpu,
            .coarseNativeMath = isCpu,
            .losesNegations = isCpu,
            .kernelClockKilohertz = isCpu ? 1'000'000u : 0,
            .buildOptions = "-cl-std=CL3.0"};
  }
  if (platformName == "Portable Computing Language") {
    return {.loopsOverThreads = true,
            .startsUnflushed = isCpu,
            .takesLlvmIntrinsics = isCpu,
            .buildOptions = "-cl-std=CL3.0"};
  }
  return {};
}

}  // namespace chip::backend::opencl
