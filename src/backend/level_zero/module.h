// A driver's module of one kernel.
#pragma once

#include <mutex>

#include "backend/level_zero/command_stream.h"

namespace chip::backend::level_zero {

// Thread-safe.
class Module {
 public:
  // Throws Failure::BuildFailed with the driver's log.
  Module(const Site& site, ze_module_format_t format, std::string_view code, KernelRequest request);

  const KernelRequest& request() const { return request_; }
  const KernelInfo& info() const { return info_; }
  std::string nativeCode() const;

  // False, with nothing appended, if the driver refuses one of the pointers.
  bool tryAppend(CommandStream& stream, const Launch& launch);

 private:
  // A kernel handle holds arguments, so each thread that is launching needs its own.
  struct Instance {
    Owned<ze_kernel_handle_t, &Functions::zeKernelDestroy> handle;
    std::array<uint32_t, 3> blockThreads{};
  };

  Instance takeInstance();
  void giveBack(Instance instance);
  bool setArguments(ze_kernel_handle_t kernel, const Launch& launch) const;

  const KernelRequest request_;
  Owned<ze_module_handle_t, &Functions::zeModuleDestroy> module_;
  KernelInfo info_;
  std::mutex mutex_;
  std::vector<Instance> idle_;
};

}  // namespace chip::backend::level_zero
