#include "core/kernels/launch_shape.h"

#include <algorithm>

#include "core/kernels/amd_identity.h"

namespace chip::core {
namespace {

bool fits(const dim3& size, const std::array<uint32_t, 3>& limit) {
  return size.x && size.y && size.z && size.x <= limit[0] && size.y <= limit[1] &&
         size.z <= limit[2];
}

// AMD's runtime does not enforce the limits that it reports for y and z.
bool passesAsOnAmd(const dim3& grid, const backend::DeviceInfo& info) {
  const uint32_t longest = info.maxGrid[0];
  return info.takesLongerGrids && fits(grid, {longest, longest, longest}) && hasAmdCode();
}

std::string spelled(const dim3& size) { return concat(size.x, 'x', size.y, 'x', size.z); }

// A launch that other HIP devices would accept fails unexpectedly here, so it is logged by default.
LogLevel levelFor(bool isPortable) { return isPortable ? LogLevel::Error : LogLevel::Info; }

// A parameter for shared memory takes at least a byte.
bool ownSharedBytesFit(const Device& device, const BuiltKernel& built) {
  const size_t parameters = std::ranges::count(
      built.plan.signature.parameters, code::Passing::SharedMemory, &code::Parameter::passing);
  return !addsSharedVariables(device) ||
         built.kernel->info().sharedBytes + parameters <= device.info().sharedBytesPerBlock;
}

}  // namespace

void checkShape(const Device& device, const Function& function, const LaunchShape& shape) {
  const backend::DeviceInfo& info = device.info();
  const uint64_t threads = countOf(shape.block);
  const uint32_t blockLimit = function.maxBlockThreads();
  if (!fits(shape.block, info.maxBlock) || threads > blockLimit) {
    refuse(hipErrorInvalidConfiguration,
           concat(function.displayName(), " was launched with a block of ", threads, " threads (",
                  spelled(shape.block), "); its limit on ", info.name, " is ", blockLimit),
           levelFor(threads && threads <= blockLimit));
  }
  if (!fits(shape.grid, info.maxGrid) && !passesAsOnAmd(shape.grid, info)) {
    const dim3 limit(info.maxGrid[0], info.maxGrid[1], info.maxGrid[2]);
    refuse(hipErrorInvalidConfiguration,
           concat(function.displayName(), " was launched with a grid of ", spelled(shape.grid),
                  "; the limit is ", spelled(limit)));
  }
  const uint32_t staticBytes = function.description().staticSharedBytes;
  if (shape.sharedBytes > function.maxDynamicSharedBytes(device) ||
      staticBytes > info.sharedBytesPerBlock) {
    constexpr size_t kAmdSharedBytes = 64 << 10;
    refuse(
        hipErrorInvalidValue,
        concat(function.displayName(), " needs ", staticBytes, " static and ", shape.sharedBytes,
               " dynamic bytes of shared memory; ", info.name, " has ", info.sharedBytesPerBlock),
        levelFor(shape.sharedBytes <= kAmdSharedBytes));
  }
}

void checkSharedBytes(const Device& device, const Function& function, const BuiltKernel& built,
                      const LaunchShape& shape) {
  const size_t left = built.maxDynamicSharedBytes;
  if (shape.sharedBytes <= left && (left != 0 || ownSharedBytesFit(device, built))) return;
  refuse(hipErrorLaunchOutOfResources,
         concat(function.displayName(), " needs ", built.kernel->info().sharedBytes, " static and ",
                shape.sharedBytes, " dynamic bytes of shared memory; ", device.info().name,
                " leaves it ", left, " dynamic ones"),
         LogLevel::Error);
}

std::array<uint32_t, 3> workGroupsOf(const BuiltKernel& built, const LaunchShape& shape) {
  const auto& [threadsPerItem, width] = built.coarsening;
  if (!built.coarsening) return {shape.grid.x, shape.grid.y, shape.grid.z};
  const uint32_t threads = threadsPerItem * width;
  return {(shape.grid.x * shape.block.x + threads - 1) / threads, shape.grid.y, shape.grid.z};
}

std::array<uint32_t, 3> workItemsOf(const BuiltKernel& built, const LaunchShape& shape) {
  if (built.coarsening && built.plan.signature.block != code::Signature::Block::Single)
    return {built.coarsening.width, shape.block.y, shape.block.z};
  switch (built.plan.signature.block) {
    using enum code::Signature::Block;
    case Flat:
      return {shape.blockThreads(), 1, 1};
    case Folded:
      return {code::workItemsOf(shape.blockThreads(), built.plan.variant.folds), 1, 1};
    case Single:
      return {1, 1, 1};
    case AsGiven:
      break;
  }
  return {shape.block.x, shape.block.y, shape.block.z};
}

TraceEvent traceEventOf(const char* kernel, const LaunchShape& shape, const BuiltKernel& built) {
  const auto& [grid, block, sharedBytes] = shape;
  return {.kind = TraceEvent::Kind::Kernel,
          .name = kernel,
          .bytes = sharedBytes,
          .shape = {grid.x, grid.y, grid.z, block.x, block.y, block.z},
          .variant = built.label};
}

}  // namespace chip::core
