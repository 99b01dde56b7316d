// PoCL finishes building a kernel at its first launch, and reports a failure only through that
// launch's event. Launches normally have no event, so each kernel's first gets one, which later
// waits check.
#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "backend/opencl/api.h"

namespace chip::backend::opencl {

class FirstLaunches {
 public:
  explicit FirstLaunches(const Api& api) : api_(api) {}
  ~FirstLaunches() {
    for (const auto& [event, kernel] : launches_) api_.clReleaseEvent(event);
  }

  // Takes over the event's reference.
  void watch(cl_event event, std::string kernel);
  // Throws Failure::DeviceLost from the first failure on, as later work may have used its results.
  void check() {
    if (isWatching_) checkEach();
  }

 private:
  void checkEach();

  const Api& api_;
  std::atomic<bool> isWatching_ = false;
  std::mutex mutex_;
  std::list<std::pair<cl_event, std::string>> launches_;
};

}  // namespace chip::backend::opencl
