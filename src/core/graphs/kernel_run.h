// Consecutive kernel nodes, checked once and then replayed as one submission.
#pragma once

#include "core/graphs/operation.h"
#include "core/launch/launch.h"
#include "core/memory/allocation.h"

namespace chip::core {

// One thread at a time. The operations must outlive it, unchanged.
class KernelRun {
 public:
  // Whether a run on the device can take this node.
  static bool admits(const Device& device, const Operation& operation);

  // Whether an admitted node must still be launched by itself, for its tuner to see it.
  static bool isBeingTuned(const Operation& operation);

  KernelRun(Device& device, std::span<const KernelOperation* const> kernels);

  size_t size() const { return size_; }
  // Returns false, and does nothing, if they must be launched one by one.
  bool replay(Stream& stream);

 private:
  bool assumptionsStillHold();

  Device& device_;
  const uint64_t generation_;
  const size_t size_;
  const char* const lastKernel_;
  // The nodes that were recorded as tuned variants, and when their pointers were last checked.
  std::vector<std::pair<const KernelOperation*, const BuiltKernel*>> tuned_;
  uint64_t reuseCount_ = addressReuseCount();
  bool mayWait_ = false;
  std::set<const Module*> modules_;
  RecordedLaunches recorded_;
};

}  // namespace chip::core
