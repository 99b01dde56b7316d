// Finds the SIGSEGV handler by which a driver brings Shared memory back to the host. An old driver
// installs it as it starts, and a recent one at its first Shared allocation.
#pragma once

#include <functional>

#include "backend/allocator.h"
#include "backend/device_info.h"

namespace chip::backend {

// A handler that appears during the call is taken for that of the API's driver.
void watchForPager(Api api, const std::function<void()>& call);

// Both call startPaging for Shared memory, if the device migrates whole allocations.
void* allocatePaged(const DeviceInfo& device, MemoryKind kind, size_t bytes,
                    const std::function<void*()>& allocate);
void adoptPaged(const DeviceInfo& device, MemoryKind kind, void* start, size_t bytes);

}  // namespace chip::backend
