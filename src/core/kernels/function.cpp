#include "core/kernels/function.h"

#include <algorithm>

#include "code/check_abi.h"
#include "core/devices/device_list.h"
#include "core/devices/failures.h"
#include "core/devices/lifetime.h"
#include "core/kernels/module.h"

namespace chip::core {
namespace {

constexpr size_t kStackAlignment = 16;
// Sizes are rounded up to this, so that a program with many of them needs few builds.
constexpr size_t kFixedSharedStep = 4096;

bool hasBlockClasses(const code::KernelDescription& kernel, const code::Target& target) {
  return code::signatureOf(kernel, target).block != code::Signature::Block::AsGiven;
}

}  // namespace

Function::Function(Module& module, code::KernelDescription description)
    : module_(module), description_(std::move(description)), onDevices_(devices().size()) {
  for (const Device* device : devices())
    on(*device).hasBlockClasses = hasBlockClasses(description_, device->info().target);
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

code::Variant Function::variantFor(Device& device, const dim3& block, code::MemoryChecks checks) {
  code::Variant variant{.memoryChecks = checks,
                        .pointersByValue = on(device).passesPointersByValue};
  const size_t stackLimit = device.preferences().stackBytes;
  if (description_.leastStackBytes != 0 && stackLimit > description_.leastStackBytes)
    variant.stackBytes = roundUp(stackLimit, kStackAlignment);

  code::Target target = device.info().target;
  target.stackBytes = variant.stackBytes;
  const auto classOf = [&](const code::KernelDescription& kernel) {
    return code::blockClassOf(kernel, target, block.x, block.x * block.y * block.z);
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
  const std::lock_guard lock(slot.mutex);
  if (!slot.built) {
    module_.requireLoaded();
    require(slot.failure == hipSuccess, slot.failure);
    requireCompiler();
    try {
      slot.built = buildVariant(device, *this, variant, withParameter);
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
  return get(device, variantFor(device, kUsualBlock, code::MemoryChecks::None));
}

const BuiltKernel& Function::select(Device& device, const LaunchShape& shape,
                                    code::MemoryChecks checks) {
  code::Variant variant = variantFor(device, shape.block, checks);
  const BuiltKernel& built = get(device, variant);
  if (checks == code::MemoryChecks::None && !on(device).hasBlockClasses &&
      description_.leastStackBytes == 0)
    on(device).usual = &built;
  if (shape.sharedBytes < built.sharedParameterLimit) return built;
  variant.fixedSharedBytes = std::max<size_t>(
      1, std::min(roundUp(shape.sharedBytes, kFixedSharedStep), maxDynamicSharedBytes(device)));
  return get(device, variant, &built);
}

void Function::passPointersByValue(const Device& device) {
  log(LogLevel::Info, "the driver refuses a pointer argument of ", displayName(),
      " that is outside its allocations; the kernel will take its pointers as numbers");
  on(device).passesPointersByValue = true;
  on(device).usual = nullptr;
}

// It leaves the slot unready, so that the first launch still makes its checks.
void Function::tryToBuild(Device& device) {
  Slot& slot = slotFor(device, variantFor(device, kUsualBlock, code::MemoryChecks::None));
  const std::lock_guard lock(slot.mutex);
  try {
    module_.requireLoaded();
    requireCompiler();
    if (!slot.built) slot.built = buildVariant(device, *this, slot.variant, nullptr);
  } catch (...) {
    log(LogLevel::Info, "cannot build ", displayName(), " ahead of its launch");
  }
}

void Function::unload(std::vector<std::shared_ptr<void>>& retired) {
  for (OnDevice& variants : onDevices_) {
    for (Slot* slot = variants.newest; slot; slot = slot->older) {
      const std::lock_guard lock(slot->mutex);
      slot->ready = nullptr;
      retired.push_back(std::move(slot->built));
    }
    variants.usual = nullptr;
  }
  const std::lock_guard lock(handleMutex_);
  FunctionHandles::forget(handle_);
}

}  // namespace chip::core
