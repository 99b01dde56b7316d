#include "core/kernels/build.h"

#include <algorithm>

#include "code/waiting.h"
#include "core/devices/lifetime.h"
#include "core/kernels/build_watch.h"
#include "core/kernels/driver_probe.h"
#include "core/kernels/function.h"
#include "support/error.h"
#include "support/process_state.h"

namespace chip::core {
namespace {

// A cache entry is '1' if the kernel may wait or else '0', and then the driver's binary.
std::unique_ptr<backend::Kernel> loadOrBuild(Device& device, const Function& function,
                                             const code::BuildPlan& plan,
                                             const BuiltKernel* withParameter) {
  const backend::DeviceInfo& info = device.info();
  backend::KernelRequest request{plan.entryPoint, plan.signature, plan.usesIndirectPointers};
  request.countsRegisters = plan.kernel.blocksMayWait();
  BuildWatch watch(device, function, plan);
  const std::string key = plan.imageKey() + "\nentry 3\n" + info.buildIdentity;
  if (const std::optional<std::string> entry = diskCache().load(key)) {
    try {
      request.mayWait = entry->starts_with('1');
      std::unique_ptr<backend::Kernel> kernel =
          device.driver().load(std::string_view(*entry).substr(1), request);
      log(LogLevel::Debug, "loaded ", function.displayName(), " from the cache");
      return kernel;
    } catch (const Error& refusal) {
      log(LogLevel::Info, "the driver refused the cached ", function.displayName(), ": ",
          refusal.what());
    }
  }
  log(LogLevel::Info, "building ", function.displayName(), " for ", info.name);
  const std::string image = watch.makeImage(withParameter);
  request.mayWait =
      plan.target.kind == code::TargetKind::Cpu && plan.kernel.hasLoops && code::mayWait(image);
  std::unique_ptr<backend::Kernel> kernel = device.driver().build(image, request);
  try {
    diskCache().store(key, (request.mayWait ? '1' : '0') + kernel->binary());
  } catch (const Error& error) {
    log(LogLevel::Info, "cannot cache ", function.displayName(), ": ", error.what());
  }
  return kernel;
}

void requireDoubles(const Device& device, const Function& function) {
  if (!function.description().usesDoubles || device.info().hasDoubles) return;
  refuse(hipErrorNotSupported,
         concat("the kernel ", function.displayName(), " uses double precision, which ",
                device.info().name,
                " does not have. Intel's GPU driver can emulate it: set "
                "OverrideDefaultFP64Settings=1 IGC_EnableDPEmulation=1"),
         LogLevel::Error);
}

}  // namespace

const code::DiskCache& diskCache() {
  static const auto* const cache = new code::DiskCache(code::DiskCache::fromSettings());
  return *cache;
}

std::shared_ptr<BuiltKernel> buildVariant(Device& device, const Function& function,
                                          const code::Variant& variant,
                                          const BuiltKernel* withParameter) {
  requireDoubles(device, function);
  auto built = std::make_shared<BuiltKernel>(
      code::BuildPlan(function.description(), device.info().target, variant));
  dropMissingIntrinsics(device, built->plan.kernel, built->plan.target);
  try {
    callDriver([&] { built->kernel = loadOrBuild(device, function, built->plan, withParameter); });
  } catch (const Error& error) {
    const Failure failure =
        error.failure() == Failure::InvalidCode ? Failure::BuildFailed : error.failure();
    throw Error(failure,
                concat("cannot build ", function.displayName(), " for ", device.info().name, ": ",
                       error.what()),
                error.where());
  }
  noteCompilerUsed();
  if (variant.blocks.scratchBytes != 0) {
    // Blocks that wait keep their slots while the launches of other streams run.
    constexpr uint32_t kConcurrentLaunches = 32;
    const uint32_t launches = function.description().hasWaits ? kConcurrentLaunches : 1;
    built->scratch.emplace(device.info().multiprocessors * launches, variant.blocks.scratchBytes);
  }
  built->maxBlockThreads =
      std::min(function.maxBlockThreads(device), built->kernel->info().maxBlockThreads);
  built->sharedParameterLimit = built->kernel->info().sharedParameterLimit;
  return built;
}

}  // namespace chip::core
