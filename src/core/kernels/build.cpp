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
  request.sparesSharedMemory =
      plan.kernel.isIndirectOnlyForMessages && !plan.variant.pointersByValue;
  request.isCooperative = plan.kernel.usesGridSync;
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

void checkDoubles(Device& device, const Function& function) {
  if (!function.description().usesDoubles) return;
  const backend::DeviceInfo& info = device.info();
  if (!info.hasDoubles) {
    refuse(hipErrorNotSupported,
           concat("the kernel ", function.displayName(), " uses double precision, which ",
                  info.name, " does not have"),
           LogLevel::Error);
  }
  if (function.description().hasDoubleMathInCalls && !info.buildsDoubleMathInCalls) {
    refuse(hipErrorNotSupported,
           concat("the kernel ", function.displayName(),
                  " calls a function with double-precision math, which the driver of ", info.name,
                  " is too old to emulate: update it, or mark the function __forceinline__"),
           LogLevel::Error);
  }
  if (info.target.emulatesDoubles && !device.hasEmulatedDoubles.test_and_set())
    log(LogLevel::Info, info.name, " has no fp64, so doubles are emulated, which is slow");
}

uint32_t threadsServedBy(const BuiltKernel& built) {
  if (built.plan.signature.block == code::Signature::Block::Single) return kMaxBlockThreads;
  const uint32_t items = built.kernel->info().maxBlockThreads, folds = built.plan.variant.folds;
  return folds == 1 ? items : items / kWarpSize * kWarpSize * folds;
}

size_t dynamicSharedBytesOf(const Device& device, const Function& function,
                            const BuiltKernel& built) {
  const backend::DeviceInfo& info = device.info();
  const size_t declared = function.maxDynamicSharedBytes(device);
  if (!addsSharedVariables(device)) return declared;
  const size_t taken = std::min(info.sharedBytesPerBlock, built.kernel->info().sharedBytes);
  const size_t left = std::min(declared, info.sharedBytesPerBlock - taken);
  return left - left % info.dynamicSharedStep;
}

}  // namespace

bool hasRoomForWarps(const Device& device, const Function& function,
                     const code::BlockClass& blocks) {
  return !code::emulatesWarps(function.description(), device.info().target) ||
         code::exchangeWordsOf(blocks) * sizeof(uint32_t) <= function.maxDynamicSharedBytes(device);
}

const code::DiskCache& diskCache() {
  static const auto* const cache = new code::DiskCache(code::DiskCache::fromSettings());
  return *cache;
}

std::shared_ptr<BuiltKernel> buildVariant(Device& device, const Function& function,
                                          const code::Variant& variant,
                                          const BuiltKernel* withParameter) {
  checkDoubles(device, function);
  // A driver would refuse it without saying why.
  if (!hasRoomForWarps(device, function, variant.blocks)) {
    refuse(hipErrorLaunchOutOfResources,
           concat(function.displayName(), " leaves too little shared memory on ",
                  device.info().name, ", where its warp operations need up to 9 KiB"),
           LogLevel::Error);
  }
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
  built->maxBlockThreads = std::min(function.maxBlockThreads(), threadsServedBy(*built));
  built->maxDynamicSharedBytes = dynamicSharedBytesOf(device, function, *built);
  built->sharedParameterLimit = built->kernel->info().sharedParameterLimit;
  return built;
}

}  // namespace chip::core
