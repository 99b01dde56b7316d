// A kernel of a module, built for each device when first needed there.
#pragma once

#include <optional>
#include <vector>

#include "code/description.h"
#include "core/base/handles.h"
#include "core/devices/device.h"
#include "core/kernels/scratch.h"

namespace chip::core {

class Module;

struct BuiltKernel {
  std::unique_ptr<backend::Kernel> kernel;
  code::Signature signature;
  uint32_t maxBlockThreads = 0;
  std::optional<Scratch> scratch;
};

inline constexpr dim3 kUsualBlock(256);

// Thread-safe.
class Function {
 public:
  Function(Module& module, code::KernelDescription description);

  Module& module() const { return module_; }
  const code::KernelDescription& description() const { return description_; }
  std::string displayName() const;
  // Keeps the module from being destroyed, though not from being unloaded.
  std::shared_ptr<Function> shared();
  hipFunction_t handle();

  // Only threads that need this same kernel wait for its build. A failure is remembered.
  // The block must be valid. Limits and attributes are the same for all blocks.
  const BuiltKernel& builtFor(Device& device, const dim3& block = kUsualBlock) {
    Build& slot = slotFor(device, block);
    const BuiltKernel* built = slot.ready;
    return built ? *built : build(device, block, slot);
  }

  // The same for the usual block, but a failure is neither reported nor remembered.
  void tryToBuild(Device& device);

  // What the device and __launch_bounds__ allow. Building may lower it.
  uint32_t maxBlockThreads(const Device& device) const;
  size_t maxDynamicSharedBytes(const Device& device) const;

  // From hipFuncSetAttribute; negative if unset.
  std::atomic<int> dynamicSharedLimit = -1;
  std::atomic<int> sharedCarveout = -1;

  // Kept by diagnostics/. The name is set by the first launch, and outlives the function.
  std::atomic<const char*> internedName = nullptr;
  mutable std::atomic<bool> warnedOfHostPointer = false;

  // Moves what the drivers hold to `retired`.
  void unload(std::vector<std::shared_ptr<void>>& retired);

 private:
  struct Build {
    std::atomic<const BuiltKernel*> ready = nullptr;
    std::mutex mutex;
    std::shared_ptr<BuiltKernel> built;
    hipError_t failure = hipSuccess;
  };

  Build& slotFor(const Device& device, const dim3& block) {
    std::vector<Build>& builds = builds_[device.ordinal()];
    return builds[builds.size() == 1 ? 0 : code::numberOf(classOf(device, block))];
  }
  code::BlockClass classOf(const Device& device, const dim3& block) const;
  const BuiltKernel& build(Device& device, const dim3& block, Build& slot);
  void fill(Device& device, const dim3& block, Build& slot);

  Module& module_;
  const code::KernelDescription description_;
  std::vector<std::vector<Build>> builds_;  // by device, then by class of blocks
  std::mutex handleMutex_;
  hipFunction_t handle_ = nullptr;
};

using FunctionHandles = Handles<Function, hipFunction_t, hipErrorInvalidHandle>;

}  // namespace chip::core
