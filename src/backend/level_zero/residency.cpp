#include "backend/level_zero/residency.h"

namespace chip::backend::level_zero {

void Residency::add(void* allocation, size_t bytes) {
  const std::lock_guard lock(mutex_);
  for (const auto& [user, admitted] : admitted_) {
    if (admitted) makeResident(user, allocation, bytes);
  }
  allocations_[allocation] = bytes;
}

void Residency::remove(void* allocation) {
  const std::lock_guard lock(mutex_);
  allocations_.erase(allocation);
}

void* Residency::allocationAt(void* address) {
  const std::lock_guard lock(mutex_);
  return std::prev(allocations_.upper_bound(address))->first;
}

bool Residency::admit(ze_device_handle_t peer) {
  const std::lock_guard lock(mutex_);
  if (const auto known = admitted_.find(peer); known != admitted_.end()) return known->second;
  ze_bool_t canAccess = false;
  CHIP_ZE(zeDeviceCanAccessPeer, peer, site_.device.handle, &canAccess);
  if (canAccess) {
    for (const auto& [allocation, bytes] : allocations_) makeResident(peer, allocation, bytes);
  }
  return admitted_[peer] = canAccess;
}

void Residency::makeResident(ze_device_handle_t user, void* allocation, size_t bytes) const {
  const ze_result_t result =
      api().zeContextMakeMemoryResident(site_.context, user, allocation, bytes);
  // Before API 1.6 a driver for Linux need not manage residency at all.
  if (result == ZE_RESULT_ERROR_UNINITIALIZED || result == ZE_RESULT_ERROR_UNSUPPORTED_FEATURE)
    return;
  check(result, "zeContextMakeMemoryResident");
}

}  // namespace chip::backend::level_zero
