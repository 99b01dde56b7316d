#include "core/kernels/function.h"

#include <algorithm>
#include <ranges>

#include "code/disk_cache.h"
#include "code/waiting.h"
#include "core/devices/device_list.h"
#include "core/devices/failures.h"
#include "core/devices/lifetime.h"
#include "core/kernels/build_watch.h"
#include "core/kernels/module.h"
#include "support/error.h"
#include "support/process_state.h"

namespace chip::core {
namespace {

const code::DiskCache& diskCache() {
  static const auto* const cache = new code::DiskCache(code::DiskCache::fromSettings());
  return *cache;
}

// A cache entry is '1' if the kernel may wait or else '0', and then the driver's binary.
std::unique_ptr<backend::Kernel> loadOrBuild(Device& device, const Function& function,
                                             const code::Target& target,
                                             backend::KernelRequest request) {
  const backend::DeviceInfo& info = device.info();
  BuildWatch watch(device, function, target);
  const std::string key =
      code::imageKey(function.description(), target) + "\nentry 2\n" + info.buildIdentity;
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
  const std::string image = watch.makeImage();
  request.mayWait = target.kind == code::TargetKind::Cpu && function.description().hasLoops &&
                    code::mayWait(image);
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

std::shared_ptr<BuiltKernel> buildKernel(Device& device, const Function& function,
                                         const code::Target& target) {
  requireDoubles(device, function);
  const code::KernelDescription& description = function.description();
  const backend::KernelRequest request{code::entryPoint(description),
                                       code::signatureOf(description, target),
                                       description.usesIndirectPointers};
  auto built = std::make_shared<BuiltKernel>();
  try {
    callDriver([&] { built->kernel = loadOrBuild(device, function, target, request); });
  } catch (const Error& error) {
    const Failure failure =
        error.failure() == Failure::InvalidCode ? Failure::BuildFailed : error.failure();
    throw Error(failure,
                concat("cannot build ", function.displayName(), " for ", device.info().name, ": ",
                       error.what()),
                error.where());
  }
  built->signature = request.signature;
  if (target.blocks.scratchBytes != 0)
    built->scratch.emplace(device.info().multiprocessors, target.blocks.scratchBytes);
  built->maxBlockThreads =
      std::min(function.maxBlockThreads(device), built->kernel->info().maxBlockThreads);
  return built;
}

}  // namespace

Function::Function(Module& module, code::KernelDescription description)
    : module_(module), description_(std::move(description)) {
  for (const auto& device : devices()) {
    const auto block = code::signatureOf(description_, device->info().target).block;
    builds_.emplace_back(block == code::Signature::Block::AsGiven ? 1 : code::kBlockClasses);
  }
}

std::string Function::displayName() const { return demangled(description_.name); }

std::shared_ptr<Function> Function::shared() { return {module_.shared_from_this(), this}; }

hipFunction_t Function::handle() {
  const std::lock_guard lock(handleMutex_);
  if (!handle_) handle_ = FunctionHandles::add(shared());
  return handle_;
}

uint32_t Function::maxBlockThreads(const Device& device) const {
  const uint32_t bound = description_.maxBlockThreads;
  return std::min(device.info().maxBlockThreads, bound ? bound : UINT32_MAX);
}

size_t Function::maxDynamicSharedBytes(const Device& device) const {
  const size_t total = device.info().sharedBytesPerBlock;
  return total - std::min<size_t>(total, description_.staticSharedBytes);
}

code::BlockClass Function::classOf(const Device& device, const dim3& block) const {
  return code::blockClassOf(description_, device.info().target, block.x,
                            block.x * block.y * block.z);
}

void Function::fill(Device& device, const dim3& block, Build& slot) {
  code::Target target = device.info().target;
  if (builds_[device.ordinal()].size() > 1) target.blocks = classOf(device, block);
  slot.built = buildKernel(device, *this, target);
  noteCompilerUsed();
}

const BuiltKernel& Function::build(Device& device, const dim3& block, Build& slot) {
  module_.requireManagedVariables(device, *this);
  const std::lock_guard lock(slot.mutex);
  if (!slot.built) {
    module_.requireLoaded();
    require(slot.failure == hipSuccess, slot.failure);
    requireCompiler();
    try {
      fill(device, block, slot);
    } catch (...) {
      const hipError_t code = reportException(thisThread().currentCall);
      if (code != hipErrorOutOfMemory) slot.failure = code;
      refuse(code);
    }
  }
  slot.ready = slot.built.get();
  return *slot.built;
}

// It leaves the slot unready, so that the first launch still makes its checks.
void Function::tryToBuild(Device& device) {
  Build& slot = slotFor(device, kUsualBlock);
  const std::lock_guard lock(slot.mutex);
  try {
    module_.requireLoaded();
    requireCompiler();
    if (!slot.built) fill(device, kUsualBlock, slot);
  } catch (...) {
    log(LogLevel::Info, "cannot build ", displayName(), " ahead of its launch");
  }
}

void Function::unload(std::vector<std::shared_ptr<void>>& retired) {
  for (Build& slot : std::views::join(builds_)) {
    const std::lock_guard lock(slot.mutex);
    slot.ready = nullptr;
    retired.push_back(std::move(slot.built));
  }
  const std::lock_guard lock(handleMutex_);
  FunctionHandles::forget(handle_);
}

}  // namespace chip::core
