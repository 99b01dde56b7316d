// A kernel of a module, and every variant of it (code/variant.h) that a device has needed.
#pragma once

#include <forward_list>
#include <vector>

#include "core/base/guarded.h"
#include "core/base/handles.h"
#include "core/kernels/build.h"

namespace chip::core {

class Module;
class Tuner;

struct LaunchShape {
  dim3 grid;
  dim3 block;
  size_t sharedBytes = 0;

  uint32_t blockThreads() const { return block.x * block.y * block.z; }  // after checkShape
};

// What a launch needs of a variant, besides its shape.
struct LaunchNeeds {
  code::MemoryChecks checks = code::MemoryChecks::None;
  uint32_t pinnedRanges = 0;
  bool operator==(const LaunchNeeds&) const = default;
};

// Thread-safe. A variant is built when it is first needed, with only its own lock held, so callers
// ask for one before they take a stream's lock. A failed build is remembered.
class Function {
 public:
  Function(Module& module, code::KernelDescription description);
  ~Function();

  Module& module() const { return module_; }
  const code::KernelDescription& description() const { return description_; }
  std::string displayName() const;
  // Keeps the module from being destroyed, though not from being unloaded.
  std::shared_ptr<Function> shared();
  hipFunction_t handle();

  // The variant that a launch needs. Its shape must have passed checkShape.
  const BuiltKernel& builtFor(Device& device, const LaunchShape& shape,
                              const LaunchNeeds& needs = {}) {
    const Slot* slot = on(device).usual;
    const BuiltKernel* usual = slot ? slot->ready.load() : nullptr;
    const bool suits = usual && needs == LaunchNeeds{} && !isSplit(device, shape.grid) &&
                       shape.sharedBytes < usual->sharedParameterLimit &&
                       shape.blockThreads() <= usual->maxBlockThreads &&
                       (!on(device).hasBlockClasses || slot->knownBlock == keyOf(shape.block));
    return suits ? *usual : select(device, shape, needs);
  }
  // A variant to read limits and attributes from.
  const BuiltKernel& builtFor(Device& device);
  // The one that most launches of such blocks need.
  code::Variant plainVariantFor(Device& device, const dim3& block = kUsualBlock) {
    return variantFor(device, block);
  }
  // Builds a variant that no launch needs yet. Gives null for a failure, and does not remember it.
  const BuiltKernel* tryToBuild(Device& device, const code::Variant& variant,
                                const BuildOptions& options = {});
  Tuner& tunerFor(const Device& device) { return *on(device).tuner; }
  // After a backend::PointerRefused: all later launches on the device take such variants.
  void passPointersByValue(const Device& device);
  // After a launch was refused for want of resources. Returns whether a variant with fewer
  // registers may serve, which all later launches of so many threads then take.
  bool boundRegisters(const Device& device, const BuiltKernel& refused, uint32_t threads);

  // What __launch_bounds__ allows.
  uint32_t maxBlockThreads() const;
  size_t maxDynamicSharedBytes(const Device& device) const;

  // From hipFuncSetAttribute; negative if unset.
  std::atomic<int> dynamicSharedLimit = -1;
  std::atomic<int> sharedCarveout = -1;

  // For messages. The name is set by the first launch, and outlives the function.
  std::atomic<const char*> internedName = nullptr;
  mutable std::atomic<bool> warnedOfHostPointer = false;

  // Moves what the drivers hold to `retired`.
  void unload(std::vector<std::shared_ptr<void>>& retired);

 private:
  static constexpr dim3 kUsualBlock{256};

  static bool isSplit(const Device& device, const dim3& grid) {
    const backend::DeviceInfo& info = device.info();
    return (grid.y > info.maxGrid[1] || grid.z > info.maxGrid[2]) &&
           info.target.kind == code::TargetKind::Nvidia;
  }

  static uint32_t keyOf(const dim3& block) { return (block.x * 1024 + block.y) * 1024 + block.z; }

  struct Slot {
    const code::Variant variant;
    Slot* const older;
    // `built`, once a launch has made its checks. Null again after unload().
    std::atomic<const BuiltKernel*> ready = nullptr;
    std::atomic<uint32_t> knownBlock = 0;  // the key of a block of its class
    // Held during a build in the background. A driver may then need the dynamic loader's lock,
    // which a library's constructors and destructors hold, so nobody may wait long for this one.
    std::timed_mutex aheadMutex;
    std::mutex mutex;  // guards the rest, and is held during a build that a launch needs
    std::shared_ptr<BuiltKernel> built;
    hipError_t failure = hipSuccess;
  };

  struct OnDevice {
    // A list that only grows, under the lock of slots_, and is read without it.
    std::atomic<Slot*> newest = nullptr;
    // A shortcut into the list, if only the block affects the choice.
    std::atomic<const Slot*> usual = nullptr;
    std::atomic<bool> passesPointersByValue = false;
    std::atomic<uint32_t> fewestRefusedThreads = UINT32_MAX;
    bool hasBlockClasses = false;
    std::unique_ptr<Tuner> tuner;
  };

  OnDevice& on(const Device& device) { return onDevices_[device.ordinal()]; }
  const BuiltKernel& select(Device& device, const LaunchShape& shape, const LaunchNeeds& needs);
  code::Variant variantFor(Device& device, const dim3& block, const LaunchNeeds& needs = {});
  Slot& slotFor(const Device& device, const code::Variant& variant);
  const BuiltKernel& get(Device& device, const code::Variant& variant,
                         const BuiltKernel* withParameter = nullptr);

  Module& module_;
  const code::KernelDescription description_;
  std::vector<OnDevice> onDevices_;
  Guarded<std::forward_list<Slot>> slots_;
  std::mutex handleMutex_;
  hipFunction_t handle_ = nullptr;
};

using FunctionHandles = Handles<Function, hipFunction_t, hipErrorInvalidHandle>;

}  // namespace chip::core
