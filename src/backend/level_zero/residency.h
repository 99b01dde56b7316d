// Keeps a device's own memory resident for it, and for the peers that have asked to use it.
//
// Drivers commit pages lazily, so running out would otherwise show only in some later launch. A
// peer's kernels can follow pointers into an allocation only if it is resident there too.
#pragma once

#include <map>
#include <mutex>

#include "backend/backend.h"
#include "backend/level_zero/device_context.h"

namespace chip::backend::level_zero {

// Thread-safe.
class Residency {
 public:
  explicit Residency(const DeviceContext& context) : context_(context) {}

  // Both also keep known_memory, which is all that other kinds need. Throws Failure::OutOfMemory.
  void add(void* allocation, size_t bytes, MemoryKind kind = MemoryKind::Device);
  void remove(void* allocation);
  // The start of the allocation that holds the address.
  void* allocationAt(void* address);

  // Whether the peer can use the allocations, present and future. Only a peer that asks costs
  // anything, which a process that uses one of a node's many tiles never does.
  bool admit(ze_device_handle_t peer);

 private:
  void makeResident(ze_device_handle_t user, void* allocation, size_t bytes) const;
  bool canBeUsedBy(ze_device_handle_t peer) const;

  const DeviceContext& context_;
  std::mutex mutex_;
  std::map<void*, size_t> allocations_;
  std::map<ze_device_handle_t, bool> admitted_{{context_.device.handle, true}};
};

}  // namespace chip::backend::level_zero
