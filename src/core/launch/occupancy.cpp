#include "core/launch/occupancy.h"

#include "core/memory/heap.h"

namespace chip::core {

int residentBlocks(Device& device, Function& function, int blockThreads, size_t sharedBytes) {
  require(blockThreads > 0);
  const backend::DeviceInfo& info = device.info();
  if (uint32_t(blockThreads) > function.builtFor(device).maxBlockThreads ||
      sharedBytes > function.maxDynamicSharedBytes(device))
    return 0;
  // Drivers do not tell a kernel's registers, so only one block is sure to fit.
  if (function.description().usesGridSync) return 1;
  const size_t byThreads = info.threadsPerMultiprocessor / roundUp(blockThreads, kWarpSize);
  const size_t byShared =
      info.sharedBytesPerBlock /
      std::max<size_t>(1, sharedBytes + function.description().staticSharedBytes);
  return static_cast<int>(
      std::clamp<size_t>(std::min(byThreads, byShared), 1, device.maxResidentBlocks()));
}

void checkCooperative(Device& device, Function& function, const LaunchShape& shape) {
  checkShape(device, function, shape);
  const uint64_t each =
      residentBlocks(device, function, static_cast<int>(countOf(shape.block)), shape.sharedBytes);
  require(countOf(shape.grid) <= each * device.info().multiprocessors,
          hipErrorCooperativeLaunchTooLarge);
}

Occupancy bestOccupancy(Device& device, Function& function, size_t sharedBytes, int limit) {
  const int largest =
      std::min<int>(function.builtFor(device).maxBlockThreads, limit ? limit : INT_MAX);
  Occupancy best;
  for (int threads = largest; threads > 0; threads = (threads - 1) / kWarpSize * kWarpSize) {
    const int blocks = residentBlocks(device, function, threads, sharedBytes);
    if (blocks * threads > best.gridBlocks * best.blockThreads) best = {blocks, threads};
  }
  best.gridBlocks *= static_cast<int>(device.info().multiprocessors);
  return best;
}

hipFuncAttributes attributesOf(Device& device, Function& function) {
  const BuiltKernel& built = function.builtFor(device);
  const int nvidia = static_cast<int>(device.info().target.nvidiaArchitecture);
  const int limit = function.dynamicSharedLimit;
  return {.binaryVersion = nvidia ? nvidia : 70,
          .localSizeBytes = built.kernel->info().privateBytes,
          .maxDynamicSharedSizeBytes =
              limit >= 0 ? limit : static_cast<int>(function.maxDynamicSharedBytes(device)),
          .maxThreadsPerBlock = static_cast<int>(built.maxBlockThreads),
          .preferredShmemCarveout = function.sharedCarveout,
          .ptxVersion = nvidia ? nvidia : 70,
          .sharedSizeBytes = function.description().staticSharedBytes};
}

}  // namespace chip::core
