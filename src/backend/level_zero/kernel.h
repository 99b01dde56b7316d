// A built kernel, and how its launches reach a command stream.
#pragma once

#include "backend/level_zero/module.h"

namespace chip::backend::level_zero {

class ZeKernel final : public Kernel {
 public:
  ZeKernel(const DeviceContext& context, ze_module_format_t format, std::string_view code,
           const KernelRequest& request)
      : context_(context), module_(context, format, code, request) {}

  const KernelInfo& info() const override { return module_.info(); }
  std::string binary() const override { return module_.nativeCode(); }
  uint32_t residentBlocks(const Launch& launch) override { return module_.residentBlocks(launch); }
  const std::vector<code::Parameter>& parameters() const {
    return module_.request().signature.parameters;
  }

  // Throws Failure::OutOfResources, where a driver might fault instead.
  void checkBlock(const Launch& launch) const;
  // Both throw PointerRefused.
  void checkPointers(const Launch& launch) { module_.checkPointers(launch); }
  void append(LaunchTarget& target, const Launch& launch) { module_.append(target, launch); }

 private:
  const DeviceContext& context_;
  Module module_;
};

// A launch with a copy of its values, to be appended later.
class SavedLaunch {
 public:
  // Throws PointerRefused now, while the caller can still choose another kernel.
  SavedLaunch(ZeKernel& kernel, const Launch& launch);
  SavedLaunch(SavedLaunch&&) = default;

  void checkPointers() const { kernel_.checkPointers(launch_); }
  void appendTo(LaunchTarget& target) const { kernel_.append(target, launch_); }

 private:
  ZeKernel& kernel_;
  std::vector<std::string> copies_;
  std::vector<const void*> values_;
  Launch launch_;
};

}  // namespace chip::backend::level_zero
