#include "core/kernels/function.h"

#include <algorithm>

#include "code/check_abi.h"
#include "core/devices/device_list.h"
#include "core/devices/failures.h"
#include "core/devices/lifetime.h"
#include "core/kernels/module.h"
#include "core/kernels/tuning/tuner.h"
#include "support/loader_lock.h"

namespace chip::core {
namespace {

constexpr size_t kStackAlignment = 16;
// Sizes are rounded up to this, so that a program with many of them needs few builds.
constexpr size_t kFixedSharedStep = 4096;
constexpr std::chrono::seconds kLongestWaitForBackground(5);

bool hasBlockClasses(const code::KernelDescription& kernel, const code::Target& target) {
  // Only in a block of one row can a warp be shown not to wait for its own lanes.
  if (target.kind == code::TargetKind::Nvidia && kernel.usesWarps && kernel.hasWaits) return true;
  return code::signatureOf(kernel, target).block != code::Signature::Block::AsGiven ||
         code::emulatesWarps(kernel, target);
}

// Folds the variant further, so that the block needs no more work-items than `limit`.
void fold(code::Variant& variant, uint32_t threads, uint32_t limit) {
  const uint32_t items = limit / kWarpSize * kWarpSize;
  if (items == 0)
    refuse(hipErrorLaunchOutOfResources,
           concat("the driver allows the kernel only ", limit, " threads"), LogLevel::Error);
  variant.blocks = {};
  variant.folds = std::max(variant.folds + 1, (threads + items - 1) / items);
}

}  // namespace

Function::Function(Module& module, code::KernelDescription description)
    : module_(module), description_(std::move(description)), onDevices_(devices().size()) {
  for (Device* device : devices()) {
    on(*device).hasBlockClasses = hasBlockClasses(description_, device->info().target);
    on(*device).tuner = std::make_unique<Tuner>(*device, *this);
  }
}

Function::~Function() = default;

std::string Function::displayName() const { return demangled(description_.name); }

std::shared_ptr<Function> Function::shared() { return {module_.shared_from_this(), this}; }

hipFunction_t Function::handle() {
  const std::lock_guard lock(handleMutex_);
  if (!handle_) handle_ = FunctionHandles::add(shared());
  return handle_;
}

uint32_t Function::maxBlockThreads() const {
  const uint32_t bound = description_.maxBlockThreads;
  return bound ? std::min(bound, kMaxBlockThreads) : kMaxBlockThreads;
}

size_t Function::maxDynamicSharedBytes(const Device& device) const {
  const size_t total = device.info().sharedBytesPerBlock;
  return total - std::min<size_t>(total, description_.staticSharedBytes);
}

code::Variant Function::variantFor(Device& device, const dim3& block, const LaunchNeeds& needs) {
  const code::MemoryChecks checks = needs.checks;
  const uint32_t threads = block.x * block.y * block.z;
  code::Variant variant{.memoryChecks = checks,
                        .pointersByValue = on(device).passesPointersByValue,
                        .boundsRegisters = threads >= on(device).fewestRefusedThreads,
                        .pinnedRanges = needs.pinnedRanges};
  const size_t stackLimit = device.preferences().stackBytes;
  if (description_.leastStackBytes != 0 && stackLimit > description_.leastStackBytes)
    variant.stackBytes = roundUp(stackLimit, kStackAlignment);

  code::Target target = device.info().target;
  target.stackBytes = variant.stackBytes;
  const auto classOf = [&](const code::KernelDescription& kernel) {
    return code::blockClassOf(kernel, target, block.x, block.y, threads);
  };
  if (checks != code::MemoryChecks::None) {
    const code::KernelDescription checked = code::withMemoryChecks(description_, checks);
    if (hasBlockClasses(checked, target)) variant.blocks = classOf(checked);
  } else if (on(device).hasBlockClasses) {
    variant.blocks = classOf(description_);
  }
  return variant;
}

Function::Slot& Function::slotFor(const Device& device, const code::Variant& variant) {
  std::atomic<Slot*>& newest = on(device).newest;
  const auto find = [&] {
    Slot* slot = newest;
    while (slot && slot->variant != variant) slot = slot->older;
    return slot;
  };
  if (Slot* slot = find()) return *slot;
  const auto slots = slots_.lock();
  if (Slot* slot = find()) return *slot;
  return *(newest = &slots->emplace_front(variant, newest.load()));
}

const BuiltKernel& Function::get(Device& device, const code::Variant& variant,
                                 const BuiltKernel* withParameter) {
  Slot& slot = slotFor(device, variant);
  if (const BuiltKernel* built = slot.ready) return *built;
  module_.requireManagedVariables(device, *this);
  const auto building = announceBuild();
  const std::unique_lock afterBuildAhead(slot.aheadMutex, kLongestWaitForBackground);
  const std::lock_guard lock(slot.mutex);
  if (!slot.built) {
    module_.requireLoaded();
    require(slot.failure == hipSuccess, slot.failure);
    requireCompiler();
    try {
      slot.built = buildVariant(device, *this, variant, {withParameter});
    } catch (...) {
      const hipError_t code = reportException(thisThread().currentCall);
      if (code != hipErrorOutOfMemory) slot.failure = code;
      refuse(code);
    }
  }
  slot.ready = slot.built.get();
  return *slot.built;
}

const BuiltKernel& Function::builtFor(Device& device) {
  return get(device, variantFor(device, kUsualBlock));
}

const BuiltKernel& Function::select(Device& device, const LaunchShape& shape,
                                    const LaunchNeeds& needs) {
  code::Variant variant = variantFor(device, shape.block, needs);
  variant.hasSplitGrid = isSplit(device, shape.grid);
  const uint32_t threads = shape.blockThreads();
  const backend::DeviceInfo& driver = device.driver().info();
  if (threads > driver.maxBlockThreads && driver.type != backend::DeviceType::Cpu)
    fold(variant, threads, driver.maxBlockThreads);
  const BuiltKernel* built = &get(device, variant);
  if (needs == LaunchNeeds{} && variant.folds == 1 && !variant.hasSplitGrid &&
      description_.leastStackBytes == 0 && on(device).fewestRefusedThreads == UINT32_MAX) {
    Slot& slot = slotFor(device, variant);
    slot.knownBlock = keyOf(shape.block);
    on(device).usual = &slot;
  }
  while (threads > built->maxBlockThreads) {
    fold(variant, threads, built->kernel->info().maxBlockThreads);
    built = &get(device, variant);
  }
  if (shape.sharedBytes < built->sharedParameterLimit) return *built;
  variant.fixedSharedBytes = std::max<size_t>(
      1, std::min(roundUp(shape.sharedBytes, kFixedSharedStep), maxDynamicSharedBytes(device)));
  return get(device, variant, built);
}

void Function::passPointersByValue(const Device& device) {
  log(LogLevel::Info, "the driver refuses a pointer argument of ", displayName(),
      " that is outside its allocations; the kernel will take its pointers as numbers");
  on(device).passesPointersByValue = true;
  on(device).usual = nullptr;
}

bool Function::boundRegisters(const Device& device, const BuiltKernel& refused, uint32_t threads) {
  if (device.info().target.kind != code::TargetKind::Nvidia ||
      refused.plan.kernel.maxBlockThreads != 0 || refused.plan.variant.boundsRegisters)
    return false;
  std::atomic<uint32_t>& fewest = on(device).fewestRefusedThreads;
  for (uint32_t known = fewest; threads < known && !fewest.compare_exchange_weak(known, threads);) {
  }
  on(device).usual = nullptr;
  return true;
}

// It leaves the slot unready, so that the first launch still makes its checks.
const BuiltKernel* Function::tryToBuild(Device& device, const code::Variant& variant,
                                        const BuildOptions& options) try {
  Slot& slot = slotFor(device, variant);
  const auto building = announceBuild();
  const std::lock_guard aheadLock(slot.aheadMutex);
  std::unique_lock lock(slot.mutex);
  if (slot.built) return slot.built.get();
  lock.unlock();
  requireCompiler();
  const std::shared_ptr<BuiltKernel> built = buildVariant(device, *this, variant, options);
  lock.lock();
  module_.requireLoaded();
  if (!slot.built) slot.built = built;
  return slot.built.get();
} catch (const std::exception& error) {
  if (!options.stop.stop_requested()) log(LogLevel::Info, error.what());
  return nullptr;
} catch (const Refusal& refusal) {
  if (!refusal.reason.empty()) log(LogLevel::Info, refusal.reason);
  return nullptr;
}

void Function::unload(std::vector<std::shared_ptr<void>>& retired) {
  for (OnDevice& variants : onDevices_) {
    for (Slot* slot = variants.newest; slot; slot = slot->older) {
      const std::lock_guard lock(slot->mutex);
      slot->ready = nullptr;
      retired.push_back(std::move(slot->built));
    }
  }
  const std::lock_guard lock(handleMutex_);
  FunctionHandles::forget(handle_);
}

}  // namespace chip::core
