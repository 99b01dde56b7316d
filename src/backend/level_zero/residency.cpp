#include "backend/level_zero/residency.h"

#include "backend/level_zero/known_memory.h"

namespace chip::backend::level_zero {

void Residency::add(void* allocation, size_t bytes, MemoryKind kind) {
  if (kind == MemoryKind::Device) {
    const std::lock_guard lock(mutex_);
    for (const auto& [user, admitted] : admitted_) {
      if (admitted) makeResident(user, allocation, bytes);
    }
    allocations_[allocation] = bytes;
  }
  known_memory::add(allocation, bytes);
}

void Residency::remove(void* allocation) {
  const std::lock_guard lock(mutex_);
  allocations_.erase(allocation);
  known_memory::remove(allocation);
}

void* Residency::allocationAt(void* address) {
  const std::lock_guard lock(mutex_);
  return std::prev(allocations_.upper_bound(address))->first;
}

bool Residency::admit(ze_device_handle_t peer) {
  const std::lock_guard lock(mutex_);
  if (const auto known = admitted_.find(peer); known != admitted_.end()) return known->second;
  const bool canAccess = canBeUsedBy(peer);
  if (canAccess) {
    for (const auto& [allocation, bytes] : allocations_) makeResident(peer, allocation, bytes);
  }
  return admitted_[peer] = canAccess;
}

// Intel's driver 22.43 calls two cards peers, but cannot make one's memory resident on the other.
bool Residency::canBeUsedBy(ze_device_handle_t peer) const {
  ze_bool_t canAccess = false;
  CHIP_ZE(zeDeviceCanAccessPeer, peer, context_.device.handle, &canAccess);
  if (!canAccess) return false;
  const ze_device_mem_alloc_desc_t descriptor{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
  void* trial = nullptr;
  CHIP_ZE(zeMemAllocDevice, context_.handle, &descriptor, 1, 1, context_.device.handle, &trial);
  const ze_result_t result = api().zeContextMakeMemoryResident(context_.handle, peer, trial, 1);
  CHIP_ZE(zeMemFree, context_.handle, trial);
  return result != ZE_RESULT_ERROR_INVALID_ARGUMENT;
}

void Residency::makeResident(ze_device_handle_t user, void* allocation, size_t bytes) const {
  const ze_result_t result =
      api().zeContextMakeMemoryResident(context_.handle, user, allocation, bytes);
  // Before API 1.6 a driver for Linux need not manage residency at all.
  if (result == ZE_RESULT_ERROR_UNINITIALIZED || result == ZE_RESULT_ERROR_UNSUPPORTED_FEATURE)
    return;
  check(result, "zeContextMakeMemoryResident");
}

}  // namespace chip::backend::level_zero
