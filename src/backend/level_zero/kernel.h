// A built kernel, and how its launches reach a command stream.
#pragma once

#include <mutex>

#include "backend/level_zero/command_stream.h"

namespace chip::backend::level_zero {

class Module;

class ZeKernel final : public Kernel {
 public:
  // As the members of Device.
  static std::unique_ptr<Kernel> build(const DeviceContext& context, std::string_view image,
                                       const KernelRequest& request);
  static std::unique_ptr<Kernel> load(const DeviceContext& context, std::string_view binary,
                                      const KernelRequest& request);

  ZeKernel(const DeviceContext& context, std::string_view image, std::unique_ptr<Module> module);
  ~ZeKernel() override;

  const KernelInfo& info() const override;
  std::string binary() const override;
  const std::vector<code::Parameter>& parameters() const;

  // Throws Failure::OutOfResources, where a driver might fault instead.
  void checkFits(const Launch& launch) const;
  void append(LaunchTarget& target, const Launch& launch);

 private:
  Module& moduleWithPointersByValue();

  const DeviceContext& context_;
  const std::string image_;
  const std::unique_ptr<Module> module_;
  std::mutex byValueMutex_;
  std::unique_ptr<Module> byValue_;
};

// A launch with a copy of its values, to be appended later.
class SavedLaunch {
 public:
  SavedLaunch(ZeKernel& kernel, const Launch& launch);
  SavedLaunch(SavedLaunch&&) = default;

  void appendTo(LaunchTarget& target) const { kernel_.append(target, launch_); }

 private:
  ZeKernel& kernel_;
  std::vector<std::string> copies_;
  std::vector<const void*> values_;
  Launch launch_;
};

}  // namespace chip::backend::level_zero
