// Lets kernels use registered memory. They use it in place if their driver has the means. Otherwise
// they get a pinned copy, which is merged with the original at each submission and synchronisation.
#pragma once

#include <map>
#include <vector>

#include "core/devices/device.h"
#include "core/memory/allocation.h"

namespace chip::core {

// Thread-safe. No copy is made until a kernel needs one.
class Mirror {
 public:
  Mirror(char* original, size_t bytes);
  ~Mirror();

  // Pins it now if it can, as kernels may find the host's address in any struct or table.
  void attach(Device& device);
  // Where the device's kernels find the byte at `address`. May make the copy.
  char* addressFor(Device& device, const void* address);
  // The same without making a copy. Until there is one, launches translate the host's address.
  char* addressSoFar(Device& device, const void* address);
  // Where commands should find it: in the copy, once there is one.
  char* addressForCopy(const void* address);
  // Merges for the last time, after which the original is no longer touched.
  void detach();

  // Whether a pointer may have to be replaced, for this device's kernels, with one into a copy.
  static bool mayStandIn(const Device& device) {
    return existing_ > 0 && !device.info().reachesPageableMemory;
  }
  // Whether the device's kernels get a copy for this address, which may be the copy's own.
  static bool isCopied(Device& device, const void* address);
  static void reconcileAll() {
    if (copied_ > 0) reconcileCopies();
  }

 private:
  static void reconcileCopies();
  void reconcile();
  bool isInPlaceFor(Device& device);
  bool pinFor(Device& device);
  char* currentAddress(const void* address) const;

  inline static std::atomic<int> existing_ = 0;
  inline static std::atomic<int> copied_ = 0;

  char* const original_;
  const size_t bytes_;
  std::mutex pinsMutex_;
  std::map<Device*, std::shared_ptr<void>> pins_;  // null where the driver refused
  bool mayNeedCopy_ = true;
  Device* device_ = nullptr;  // of the copy
  std::atomic<bool> wasCopiedDirectly_ = false;
  Block block_;
  AllocationPtr view_;
  char* copy_ = nullptr;
  std::vector<char> agreed_;  // what both held after the last merge
};

}  // namespace chip::core
