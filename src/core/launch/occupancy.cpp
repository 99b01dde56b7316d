#include "core/launch/occupancy.h"

#include "core/diagnostics/options.h"
#include "core/memory/heap.h"

namespace chip::core {

namespace {

// A multiprocessor has four partitions, each with a quarter of the registers and of the warps.
size_t blocksByRegisters(const backend::DeviceInfo& info, uint32_t registers, size_t warps) {
  constexpr size_t kPartitions = 4, kUnit = 256;
  return info.registersPerBlock / kPartitions / roundUp(size_t{registers} * kWarpSize, kUnit) *
         kPartitions / warps;
}

// What the driver promises a kernel whose blocks wait for each other, on the whole device.
std::optional<uint32_t> promisedBlocks(Device& device, Function& function,
                                       const LaunchShape& shape) {
  if (!function.description().blocksMayWait() || !device.info().promisesResidentBlocks)
    return std::nullopt;
  const BuiltKernel& built = function.builtFor(device, shape);
  return built.kernel->residentBlocks(
      {{1, 1, 1}, workItemsOf(built, shape), nullptr, static_cast<uint32_t>(shape.sharedBytes)});
}

// A CPU's kernel is built for each class of blocks and has no limits of its own, so asking for them
// should not build a variant that may never run.
backend::KernelInfo limitsOf(Device& device, Function& function) {
  const code::KernelDescription& kernel = function.description();
  if (code::runsAsVectors(kernel, device.info().target))
    return {.maxBlockThreads = function.maxBlockThreads(), .privateBytes = kernel.privateBytes};
  const BuiltKernel& built = function.builtFor(device);
  backend::KernelInfo limits = built.kernel->info();
  limits.maxBlockThreads = built.maxBlockThreads;
  return limits;
}

size_t bytesLeftFor(Device& device, Function& function, const dim3& block) {
  if (!addsSharedVariables(device)) return function.maxDynamicSharedBytes(device);
  return function.builtFor(device, {1, block}).maxDynamicSharedBytes;
}

bool canRun(Device& device, Function& function, const LaunchShape& shape) {
  return shape.blockThreads() <= function.maxBlockThreads() &&
         shape.sharedBytes <= bytesLeftFor(device, function, shape.block);
}

// On one multiprocessor.
int estimatedBlocks(Device& device, Function& function, const LaunchShape& shape) {
  size_t sharedBytes = shape.sharedBytes;
  const backend::DeviceInfo& info = device.info();
  const size_t warps = roundUp(shape.blockThreads(), kWarpSize) / kWarpSize;
  size_t blocks = info.threadsPerMultiprocessor / kWarpSize / warps;
  if (function.description().blocksMayWait()) {
    // Without the registers of the variant that runs, only one block is sure to fit.
    if (!limitsOf(device, function).registers || diagnostics().checksMemory) return 1;
    const BuiltKernel& built = function.builtFor(device, shape);
    const uint32_t registers = built.kernel->info().registers;
    blocks = std::min(blocks, registers ? blocksByRegisters(info, registers, warps) : 1);
    sharedBytes = std::max<size_t>(sharedBytes, built.plan.variant.fixedSharedBytes);
  }
  sharedBytes += function.description().staticSharedBytes + info.sharedBytesOfDriver;
  constexpr size_t kSharedUnit = 128;
  if (sharedBytes != 0) {
    blocks = std::min(blocks, (info.sharedBytesPerBlock + info.sharedBytesOfDriver) /
                                  roundUp(sharedBytes, kSharedUnit));
  }
  return static_cast<int>(std::clamp<size_t>(blocks, 1, device.maxResidentBlocks()));
}

uint64_t residentOnDevice(Device& device, Function& function, const LaunchShape& shape) {
  if (!canRun(device, function, shape)) return 0;
  const uint32_t multiprocessors = device.info().multiprocessors;
  const std::optional<uint32_t> promised = promisedBlocks(device, function, shape);
  if (!promised) return uint64_t{multiprocessors} * estimatedBlocks(device, function, shape);
  const uint32_t each = std::min<uint32_t>(*promised / multiprocessors, device.maxResidentBlocks());
  return each == 0 ? *promised : each * multiprocessors;
}

// A kernel that only takes locks needs no promise, and must not be told that no block fits.
uint64_t occupyingBlocks(Device& device, Function& function, int blockThreads, size_t sharedBytes) {
  const uint64_t blocks =
      residentOnDevice(device, function, {1, static_cast<uint32_t>(blockThreads), sharedBytes});
  if (blocks == 0 || function.description().usesGridSync) return blocks;
  return std::max<uint64_t>(blocks, device.info().multiprocessors);
}

}  // namespace

// The variant for the largest block has the most variables of its own.
size_t dynamicSharedBytesLeft(Device& device, Function& function) {
  if (!hasRoomForWarps(device, function, {})) return 0;
  return bytesLeftFor(device, function, function.maxBlockThreads());
}

int residentBlocks(Device& device, Function& function, int blockThreads, size_t sharedBytes) {
  require(blockThreads > 0);
  return static_cast<int>(occupyingBlocks(device, function, blockThreads, sharedBytes) /
                          device.info().multiprocessors);
}

void checkCooperative(Device& device, Function& function, const LaunchShape& shape) {
  checkShape(device, function, shape);
  const uint64_t most = residentOnDevice(device, function, shape);
  if (countOf(shape.grid) <= most) return;
  // Other GPUs would take this one, so its refusal is logged by default.
  const bool isPortable =
      !device.info().launchesCooperatively &&
      countOf(shape.grid) <= uint64_t{device.info().multiprocessors} * device.maxResidentBlocks();
  refuse(hipErrorCooperativeLaunchTooLarge,
         concat(function.displayName(), " needs ", countOf(shape.grid), " resident blocks; ",
                device.info().name, " can hold ", most),
         isPortable ? LogLevel::Error : LogLevel::Info);
}

// A block that would have to be folded is never the best.
Occupancy bestOccupancy(Device& device, Function& function, size_t sharedBytes, int limit) {
  const int largest =
      std::min<int>(limitsOf(device, function).maxBlockThreads, limit ? limit : INT_MAX);
  Occupancy best;
  for (int threads = largest; threads > 0; threads = (threads - 1) / kWarpSize * kWarpSize) {
    const auto blocks = static_cast<int>(occupyingBlocks(device, function, threads, sharedBytes));
    if (blocks * threads > best.gridBlocks * best.blockThreads) best = {blocks, threads};
  }
  return best;
}

hipFuncAttributes attributesOf(Device& device, Function& function) {
  const backend::KernelInfo limits = limitsOf(device, function);
  const int nvidia = static_cast<int>(device.info().target.nvidiaArchitecture);
  const int limit = function.dynamicSharedLimit;
  return {.binaryVersion = nvidia ? nvidia : 70,
          .localSizeBytes = limits.privateBytes,
          .maxDynamicSharedSizeBytes =
              limit >= 0 ? limit : static_cast<int>(dynamicSharedBytesLeft(device, function)),
          .maxThreadsPerBlock = static_cast<int>(function.maxBlockThreads()),
          .numRegs = static_cast<int>(limits.registers),
          .preferredShmemCarveout = function.sharedCarveout,
          .ptxVersion = nvidia ? nvidia : 70,
          .sharedSizeBytes = function.description().staticSharedBytes};
}

}  // namespace chip::core
