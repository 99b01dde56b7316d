// A driver's module of one kernel.
#pragma once

#include <mutex>

#include "backend/level_zero/command_stream.h"

namespace chip::backend::level_zero {

// Thread-safe.
class Module {
 public:
  // Throws Failure::BuildFailed with the driver's log.
  Module(const DeviceContext& context, ze_module_format_t format, std::string_view code,
         KernelRequest request);

  const KernelRequest& request() const { return request_; }
  const KernelInfo& info() const { return info_; }
  std::string nativeCode() const;
  uint32_t residentBlocks(const Launch& launch);

  // Both throw PointerRefused, with nothing appended.
  void checkPointers(const Launch& launch) { setArguments(*borrow(), launch); }
  void append(LaunchTarget& target, const Launch& launch);

 private:
  // A kernel handle holds arguments, so each thread that is launching needs its own.
  struct Instance {
    Owned<ze_kernel_handle_t, &Functions::zeKernelDestroy> handle;
    std::array<uint32_t, 3> blockThreads{};
    // By parameter: the pointer last set, if it is into known memory. Valid while `removals` is
    // current.
    std::vector<const void*> knownPointers;
    uint64_t removals = 0;
  };
  struct GiveBack {
    Module* module;
    void operator()(Instance* instance) const;
  };
  using Lease = std::unique_ptr<Instance, GiveBack>;

  Lease borrow();
  static void setBlock(Instance& instance, const Launch& launch);
  void setArguments(Instance& instance, const Launch& launch) const;
  void setPointer(Instance& instance, uint32_t index, const void* value) const;

  const KernelRequest request_;
  Owned<ze_module_handle_t, &Functions::zeModuleDestroy> module_;
  KernelInfo info_;
  // A one-entry cache of idle instances, which avoids the lock.
  std::atomic<Instance*> cached_ = nullptr;
  std::mutex mutex_;
  std::deque<Instance> instances_;
  std::vector<Instance*> idle_;
};

}  // namespace chip::backend::level_zero
