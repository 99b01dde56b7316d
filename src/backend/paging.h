// Finds the SIGSEGV handler by which a driver brings Shared memory back to the host. An old driver
// installs it as it starts, and a recent one at its first Shared allocation.
#pragma once

#include <functional>

#include "backend/device_info.h"

namespace chip::backend {

// A handler that appears during the call is taken for that of the API's driver.
void watchForPager(Api api, const std::function<void()>& call);

// For Shared memory. Both call startPaging, if the device migrates whole allocations.
void* allocatePaged(const DeviceInfo& device, size_t bytes, const std::function<void*()>& allocate);
void adoptPaged(const DeviceInfo& device, void* start, size_t bytes);

}  // namespace chip::backend
