// A built kernel, and how its launches reach a command stream.
#pragma once

#include <functional>
#include <mutex>

#include "backend/level_zero/command_stream.h"

namespace chip::backend::level_zero {

class Module;

class ZeKernel final : public Kernel {
 public:
  // As the members of Device.
  static std::unique_ptr<Kernel> build(const Site& site, std::string_view image,
                                       const KernelRequest& request);
  static std::unique_ptr<Kernel> load(const Site& site, std::string_view binary,
                                      const KernelRequest& request);

  ZeKernel(const Site& site, std::string_view image, std::unique_ptr<Module> module);
  ~ZeKernel() override;

  const KernelInfo& info() const override;
  std::string binary() const override;

  // Throws Failure::OutOfResources, where a driver might fault instead.
  void checkFits(const Launch& launch) const;
  void append(CommandStream& stream, const Launch& launch);
  // Copies the launch's values, for an append at some later time.
  std::function<void()> appendLater(CommandStream& stream, const Launch& launch);

 private:
  Module& moduleWithPointersByValue();

  const Site& site_;
  const std::string image_;
  const std::unique_ptr<Module> module_;
  std::mutex byValueMutex_;
  std::unique_ptr<Module> byValue_;
};

}  // namespace chip::backend::level_zero
