// Lets kernels use registered memory on a device that cannot reach ordinary pages: they get a
// pinned copy, which is merged with the original at each submission and synchronisation.
#pragma once

#include <vector>

#include "core/devices/device.h"
#include "core/memory/allocation.h"

namespace chip::core {

// Thread-safe. It costs nothing until a kernel needs the copy.
class Mirror {
 public:
  Mirror(char* original, size_t bytes);
  ~Mirror();

  // Where the device's kernels find the byte at `address`. May make the copy.
  char* addressFor(Device& device, const void* address);
  // Where commands should find it: in the copy, once there is one.
  char* addressForCopy(const void* address);
  // Merges for the last time, after which the original is no longer touched.
  void detach();

  // Whether a pointer may have to be replaced, for this device's kernels, with one into a copy.
  static bool mayStandIn(const Device& device) {
    return existing_ > 0 && !device.info().reachesPageableMemory;
  }
  static void reconcileAll() {
    if (copied_ > 0) reconcileCopies();
  }

 private:
  static void reconcileCopies();
  void reconcile();
  char* currentAddress(const void* address) const;

  inline static std::atomic<int> existing_ = 0;
  inline static std::atomic<int> copied_ = 0;

  char* const original_;
  const size_t bytes_;
  Device* device_ = nullptr;
  std::atomic<bool> wasCopiedDirectly_ = false;
  Block block_;
  AllocationPtr view_;
  char* copy_ = nullptr;
  std::vector<char> agreed_;  // what both held after the last merge
};

}  // namespace chip::core
