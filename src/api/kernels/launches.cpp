// Every way to launch a kernel.
#include <hip/hip_ext.h>

#include <algorithm>

#include "api/call.h"
#include "core/base/thread_state.h"
#include "core/dispatch/launches.h"
#include "core/kernels/registry.h"
#include "core/launch/arguments.h"

namespace {

// The calls that take a module's function have another code for an empty grid or block.
LaunchShape moduleShape(dim3 grid, dim3 block, size_t sharedBytes) {
  require(grid.x && grid.y && grid.z && block.x && block.y && block.z);
  return {grid, block, sharedBytes};
}

CallConfiguration& latestConfiguration() {
  std::vector<CallConfiguration>& stack = thisThread().configurations;
  require(!stack.empty(), hipErrorMissingConfiguration);
  return stack.back();
}

}  // namespace

// Every <<<...>>> calls these two. They reach no driver, so they go without the cost of call().
hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                      hipStream_t stream) {
  thisThread().configurations.emplace_back(grid, block, sharedBytes, stream);
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* sharedBytes,
                                     hipStream_t* stream) {
  ThreadState& thread = thisThread();
  if (thread.configurations.empty()) return thread.lastError = hipErrorMissingConfiguration;
  if (!grid || !block || !sharedBytes || !stream) return thread.lastError = hipErrorInvalidValue;
  const CallConfiguration& latest = thread.configurations.back();
  *grid = latest.grid;
  *block = latest.block;
  *sharedBytes = latest.sharedBytes;
  *stream = latest.stream;
  thread.configurations.pop_back();
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                           size_t sharedBytes, hipStream_t stream) {
  return call([&] {
    launchOrCapture({functionAt(kernel), kernel, {grid, block, sharedBytes}, arguments, stream});
  });
}

hipError_t hipLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                      unsigned sharedBytes, hipStream_t stream) {
  return call([&] {
    launchOrCapture(
        {functionAt(kernel), kernel, {grid, block, sharedBytes}, arguments, stream, true});
  });
}

hipError_t hipExtLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                              size_t sharedBytes, hipStream_t stream, hipEvent_t start,
                              hipEvent_t stop, int flags) {
  return call([&] {
    requireFlags(flags, hipExtAnyOrderLaunch);
    launchOrCapture({functionAt(kernel),
                     kernel,
                     {grid, block, sharedBytes},
                     arguments,
                     stream,
                     false,
                     start,
                     stop});
  });
}

hipError_t hipExtLaunchMultiKernelMultiDevice(hipLaunchParams* launches, int count,
                                              unsigned flags) {
  return call([&] {
    require(launches && count > 0);
    requireFlags(flags, hipCooperativeLaunchMultiDeviceNoPreSync |
                            hipCooperativeLaunchMultiDeviceNoPostSync);
    launchOnDevices({launches, static_cast<size_t>(count)}, flags);
  });
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned gridX, unsigned gridY,
                                 unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                                 unsigned sharedBytes, hipStream_t stream, void** arguments,
                                 void** extra) {
  return call([&] {
    const auto shape = moduleShape({gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes);
    launchWithEitherForm({*FunctionHandles::get(function), function, shape, arguments, stream},
                         extra);
  });
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t function, unsigned gridX, unsigned gridY,
                                            unsigned gridZ, unsigned blockX, unsigned blockY,
                                            unsigned blockZ, unsigned sharedBytes,
                                            hipStream_t stream, void** arguments) {
  return call([&] {
    const auto shape = moduleShape({gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes);
    launchOrCapture({*FunctionHandles::get(function), function, shape, arguments, stream, true});
  });
}

hipError_t hipExtModuleLaunchKernel(hipFunction_t function, uint32_t threadsX, uint32_t threadsY,
                                    uint32_t threadsZ, uint32_t blockX, uint32_t blockY,
                                    uint32_t blockZ, size_t sharedBytes, hipStream_t stream,
                                    void** arguments, void** extra, hipEvent_t start,
                                    hipEvent_t stop, uint32_t flags) {
  return call([&] {
    requireFlags(flags, hipExtAnyOrderLaunch);
    require(threadsX && threadsY && threadsZ && blockX && blockY && blockZ);
    require(std::max({blockX, blockY, blockZ}) <= kMaxBlockThreads);
    require(blockX * blockY * blockZ <= kMaxBlockThreads, hipErrorInvalidConfiguration);
    const dim3 block(std::min(blockX, threadsX), std::min(blockY, threadsY),
                     std::min(blockZ, threadsZ));
    if (threadsX % block.x || threadsY % block.y || threadsZ % block.z) {
      refuse(hipErrorNotSupported, "the number of threads must be a multiple of the block's",
             LogLevel::Error);
    }
    const LaunchShape shape{
        {threadsX / block.x, threadsY / block.y, threadsZ / block.z}, block, sharedBytes};
    launchWithEitherForm(
        {*FunctionHandles::get(function), function, shape, arguments, stream, false, start, stop},
        extra);
  });
}

hipError_t hipHccModuleLaunchKernel(hipFunction_t function, uint32_t threadsX, uint32_t threadsY,
                                    uint32_t threadsZ, uint32_t blockX, uint32_t blockY,
                                    uint32_t blockZ, size_t sharedBytes, hipStream_t stream,
                                    void** arguments, void** extra, hipEvent_t start,
                                    hipEvent_t stop) {
  const Alias alias;
  return hipExtModuleLaunchKernel(function, threadsX, threadsY, threadsZ, blockX, blockY, blockZ,
                                  sharedBytes, stream, arguments, extra, start, stop, 0);
}

hipError_t hipConfigureCall(dim3 grid, dim3 block, size_t sharedBytes, hipStream_t stream) {
  return __hipPushCallConfiguration(grid, block, sharedBytes, stream);
}

hipError_t hipSetupArgument(const void* argument, size_t bytes, size_t offset) {
  return call([&] {
    constexpr size_t kMaxArgumentBytes = 1 << 20;
    require(argument && bytes <= kMaxArgumentBytes && offset <= kMaxArgumentBytes);
    std::vector<std::byte>& buffer = latestConfiguration().arguments;
    buffer.resize(std::max(buffer.size(), offset + bytes));
    memcpy(buffer.data() + offset, argument, bytes);
  });
}

hipError_t hipLaunchByPtr(const void* kernel) {
  return call([&] {
    CallConfiguration latest = std::move(latestConfiguration());
    thisThread().configurations.pop_back();
    Function& function = functionAt(kernel);
    launchOrCapture({function,
                     kernel,
                     {latest.grid, latest.block, latest.sharedBytes},
                     argumentsIn(function, latest.arguments).data(),
                     latest.stream});
  });
}
