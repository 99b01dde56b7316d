#include "core/kernels/module.h"

#include <cstring>
#include <utility>

#include "core/devices/device_list.h"
#include "core/streams/stream_set.h"

namespace chip::core {

AllocationPtr makeManagedVariable(Device& device, size_t bytes, size_t alignment,
                                  std::string_view initial) {
  AllocationPtr variable = makeAllocation(Allocation::Origin::Variable, backend::MemoryKind::Shared,
                                          device, bytes + alignment);
  variable->start =
      reinterpret_cast<char*>(roundUp(reinterpret_cast<uintptr_t>(variable->start), alignment));
  variable->bytes = bytes;
  std::memset(variable->start, 0, bytes);
  initial.copy(variable->start, bytes);
  addNewAllocation(variable);
  return variable;
}

Module::Module(std::string_view bytes, Variables managed)
    : code_(bytes), onDevices_(devices().size()), managed_(std::move(managed)) {}

std::shared_ptr<Module> Module::load(std::string bytes) {
  const auto owned = std::make_shared<const std::string>(std::move(bytes));
  auto module = std::make_shared<Module>(*owned, Variables{});
  module->ownedBytes_ = owned;
  module->code_.verify();
  return module;
}

Function* Module::function(std::string_view name) {
  const std::lock_guard lock(mutex_);
  requireLoaded();
  if (const auto known = functions_.find(name); known != functions_.end()) return &known->second;
  std::optional<code::KernelDescription> description = code_.findKernel(name);
  if (!description) return nullptr;
  return &functions_.try_emplace(std::string(name), *this, std::move(*description)).first->second;
}

AllocationPtr Module::variable(Device& device, std::string_view name) {
  if (AllocationPtr variable = setUp(device)->variable(name)) return variable;
  const std::lock_guard lock(mutex_);
  const auto managed = managed_.find(name);
  return managed == managed_.end() ? nullptr : managed->second;
}

void Module::requireManagedVariables(Device& device, const Function& function) {
  const code::KernelDescription& kernel = function.description();
  if (!kernel.usesVariables || !kernel.usesIndirectPointers) return;
  setUp(device);
  const std::lock_guard lock(mutex_);
  for (const auto& [name, variable] : managed_) {
    if (device.reaches(*variable->device, backend::MemoryKind::Shared)) continue;
    refuse(hipErrorNotSupported,
           concat("the kernel ", function.displayName(), " may use the managed variable ",
                  demangled(name), " of device ", variable->device->ordinal(), ", which device ",
                  device.ordinal(), " cannot reach. Choose one of them with HIP_VISIBLE_DEVICES"),
           LogLevel::Error);
  }
}

// Clang splits a managed variable in two: NAME.managed has its first value, and NAME its address.
Variables Module::placeManagedVariables(Device& device, const code::StateLayout& layout) {
  constexpr std::string_view kSuffix = ".managed";
  const std::lock_guard lock(mutex_);
  for (const code::Variable& variable : layout.variables) {
    if (!variable.name.ends_with(kSuffix)) continue;
    const std::string name = variable.name.substr(0, variable.name.size() - kSuffix.size());
    if (managed_.contains(name)) continue;
    managed_[name] =
        makeManagedVariable(device, variable.size, layout.alignment, variable.initialBytes);
  }
  return managed_;
}

std::shared_ptr<ModuleState> Module::setUp(Device& device) {
  OnDevice& slot = slotOf(device);
  const std::lock_guard lock(slot.mutex);
  requireLoaded();
  if (isCurrent(slot, device)) return slot.state;
  const code::StateLayout layout = code_.state();
  slot.state = nullptr;
  slot.state = std::make_shared<ModuleState>(device, layout, placeManagedVariables(device, layout));
  slot.start = slot.state->start();
  slot.generation = device.generation();
  return slot.state;
}

std::shared_lock<std::shared_mutex> Module::keepCode() {
  std::shared_lock lock(codeMutex_);
  requireLoaded();
  return lock;
}

std::shared_ptr<void> Module::unload() {
  {
    const std::lock_guard lock(codeMutex_);
    isLoaded_ = false;
  }
  auto retired = std::make_shared<std::vector<std::shared_ptr<void>>>();
  for (OnDevice& slot : onDevices_) {
    const std::lock_guard lock(slot.mutex);
    slot.generation = 0;
    retired->push_back(std::move(slot.state));
  }
  const std::lock_guard lock(mutex_);
  for (auto& [name, function] : functions_) function.unload(*retired);
  for (const auto& [name, variable] : std::exchange(managed_, {})) {
    removeAllocation(*variable);
    retired->push_back(variable);
  }
  return retired;
}

void releaseAfterQueuedWork(const std::shared_ptr<void>& object) {
  for (Device* device : devices()) streamsOf(*device).keepUntilDone(object);
}

}  // namespace chip::core
