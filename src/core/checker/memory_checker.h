// CHIP_CHECK=memory: launches instrumented kernels, and collects what they report.
#pragma once

#include "core/kernels/launch_shape.h"
#include "core/streams/stream.h"

namespace chip::core {

// The variant of the kernel to launch, and its arguments: the program's, then the checker's.
class CheckedLaunch {
 public:
  CheckedLaunch(Device& device, Function& function, const LaunchShape& shape,
                void* const* arguments);
  CheckedLaunch(const CheckedLaunch&) = delete;
  CheckedLaunch& operator=(const CheckedLaunch&) = delete;

  code::MemoryChecks checks() const { return checks_; }
  void* const* arguments() const { return arguments_.data(); }
  void keepUntilDone(Stream& stream) const { stream.keepUntilDone(inFlight_); }

 private:
  code::MemoryChecks checks_ = code::MemoryChecks::WithinAllocation;
  std::vector<void*> arguments_;
  std::string bounds_;
  std::array<char*, 3> addresses_;
  std::shared_ptr<void> inFlight_;
};

// If a kernel has reported a bad access, explains it and makes it the device's fault.
void reportBadAccess(Device& device);

}  // namespace chip::core
