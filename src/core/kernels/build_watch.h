// Diagnostics for a kernel's JIT build: a crash note, a notice if it is slow, a trace event, and
// CHIP_DUMP_SPIRV.
#pragma once

#include <functional>
#include <future>

#include "code/image.h"
#include "core/kernels/function.h"
#include "support/crash_note.h"

namespace chip::core {

// Lives while a kernel is loaded from the cache or built.
class BuildWatch {
 public:
  BuildWatch(const Device& device, const Function& function, const code::BuildPlan& plan,
             const BuildOptions& options);
  ~BuildWatch();

  // What the driver is to build, there being nothing in the cache.
  code::Image makeImage();
  // The driver will first wait for a kernel that may be waiting for this one.
  void warnIfHeldUp();

 private:
  std::future<void> unlessEndedIn(std::chrono::seconds time, std::function<void()> act) const;
  code::Image freshImage() const;
  // For CHIP_DUMP_SPIRV.
  code::Image imageSavedIn(const std::string& folder) const;

  const Function& function_;
  const code::BuildPlan& plan_;
  const BuildOptions& options_;
  const std::string subject_;
  CrashNote note_;
  const int64_t start_;
  std::optional<code::Image> image_;
  bool builds_ = false;
  std::promise<void> finished_;
  const std::shared_future<void> end_ = finished_.get_future();
  std::future<void> notice_, warning_;
};

}  // namespace chip::core
