// Consecutive kernel nodes, checked once and then replayed as one submission.
#pragma once

#include "core/graphs/operation.h"

namespace chip::core {

// One thread at a time. The operations must outlive it, unchanged.
class KernelRun {
 public:
  // Whether a run on the device can take this node.
  static bool admits(const Device& device, const Operation& operation);

  KernelRun(Device& device, std::span<const KernelOperation* const> kernels);

  size_t size() const { return size_; }
  // Returns false, and does nothing, if they must be launched one by one.
  bool replay(Stream& stream);

 private:
  Device& device_;
  const uint64_t generation_;
  const size_t size_;
  const char* const lastKernel_;
  std::set<const Module*> modules_;
  std::unique_ptr<backend::Recording> recording_;
};

}  // namespace chip::core
