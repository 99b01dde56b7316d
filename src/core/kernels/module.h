// A code object with its kernels and variables, set up on each device when first used there.
#pragma once

#include <deque>
#include <shared_mutex>

#include "code/code_object.h"
#include "core/kernels/function.h"
#include "core/kernels/module_state.h"

namespace chip::core {

// Thread-safe.
class Module : public std::enable_shared_from_this<Module> {
 public:
  // The bytes must last until unload(). The managed variables are those that the host has placed.
  Module(std::string_view bytes, Variables managed);
  // Keeps the bytes itself.
  static std::shared_ptr<Module> load(std::string bytes);

  const code::CodeObject& code() const { return code_; }
  // Refuses if it is unloaded. Otherwise the code's bytes last as long as the result.
  std::shared_lock<std::shared_mutex> keepCode();

  // Both give null if there is none of that name.
  Function* function(std::string_view name);
  AllocationPtr variable(Device& device, std::string_view name);

  char* stateOn(Device& device) {
    const OnDevice& slot = slotOf(device);
    return isCurrent(slot, device) ? slot.start.load() : setUp(device)->start();
  }

  // Refuses a kernel that may use a managed variable which the device cannot reach.
  void requireManagedVariables(Device& device, const Function& function);

  // Gives up its memory and kernels, to be passed to releaseAfterQueuedWork. Nothing in it can be
  // used after.
  [[nodiscard]] std::shared_ptr<void> unload();
  void requireLoaded() const { require(isLoaded_, hipErrorInvalidHandle); }

 private:
  struct OnDevice {
    std::atomic<uint64_t> generation = 0;  // the device's, when this was set up
    std::atomic<char*> start = nullptr;
    std::mutex mutex;
    std::shared_ptr<ModuleState> state;
  };

  OnDevice& slotOf(const Device& device) { return onDevices_[device.ordinal()]; }
  static bool isCurrent(const OnDevice& slot, const Device& device) {
    return slot.generation == device.generation();
  }
  std::shared_ptr<ModuleState> setUp(Device& device);
  Variables placeManagedVariables(Device& device, const code::StateLayout& layout);

  const code::CodeObject code_;
  std::shared_ptr<const std::string> ownedBytes_;
  std::atomic<bool> isLoaded_ = true;
  std::shared_mutex codeMutex_;  // held to clear isLoaded_
  std::deque<OnDevice> onDevices_;

  std::mutex mutex_;
  std::map<std::string, Function, std::less<>> functions_;
  Variables managed_;
};

using ModuleHandles = Handles<Module, hipModule_t, hipErrorInvalidHandle>;

// Managed memory that starts with these bytes and then zeros, listed in the allocation table.
AllocationPtr makeManagedVariable(Device& device, size_t bytes, size_t alignment,
                                  std::string_view initial);

void releaseAfterQueuedWork(const std::shared_ptr<void>& object);

}  // namespace chip::core
