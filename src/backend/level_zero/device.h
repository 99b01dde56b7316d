// An open Level Zero device.
#pragma once

#include <memory>
#include <mutex>

#include "backend/interop.h"
#include "backend/level_zero/description.h"

namespace chip::backend::level_zero {

using Context = std::shared_ptr<std::remove_pointer_t<ze_context_handle_t>>;

// One context for all the open devices of a driver, so that they share pinned memory.
class SharedContext {
 public:
  explicit SharedContext(ze_driver_handle_t driver) : driver_(driver) {}
  Context open();

 private:
  ze_driver_handle_t driver_;
  std::mutex mutex_;
  Context::weak_type context_;
};

std::unique_ptr<Device> openDevice(const DeviceDescription& description, Context context);

// As Candidate::adopt.
std::unique_ptr<Device> adoptDevice(const DeviceDescription& description,
                                    const NativeHandles& handles);

}  // namespace chip::backend::level_zero
