#include "core/devices/device.h"

#include <algorithm>

#include "backend/interop.h"
#include "core/devices/failures.h"
#include "core/devices/lifetime.h"
#include "core/devices/upcalls.h"
#include "support/error.h"
#include "support/fatal_signals.h"
#include "support/imports.h"
#include "support/process_state.h"

namespace chip::core {

Device::Device(int ordinal, backend::Candidate candidate)
    : ordinal_(ordinal), candidate_(std::move(candidate)) {
  backend::DeviceInfo& info = candidate_.info;
  // A block that is too large for the driver is folded.
  for (uint32_t& limit : info.maxBlock)
    if (limit >= std::min(info.maxBlockThreads, kMaxBlockThreads)) limit = kMaxBlockThreads;
  info.maxBlockThreads = kMaxBlockThreads;
  info.threadsPerMultiprocessor = std::max(info.threadsPerMultiprocessor, kMaxBlockThreads);
  for (uint32_t& limit : info.maxGrid) limit = std::min<uint32_t>(limit, INT_MAX);
  if (info.type == backend::DeviceType::Cpu) info.threadsPerMultiprocessor = info.maxBlockThreads;
  resetState();
}

backend::Device& Device::driver() {
  if (backend::Device* open = driver_) return *open;
  const std::lock_guard lock(openMutex_);
  if (!driver_) {
    std::unique_ptr<backend::Device> opened;
    startDriver([&] { opened = candidate_.open(); });
    // The program may allocate before it asks for the handles.
    hasNativeUsers =
        isNamedByOtherFile("chipDeviceGetNative") || isNamedByOtherFile("chipStreamGetNative");
    if (hasNativeUsers) opened->interop().useNativePointers();
    driver_ = opened.release();
    noteDriverStarted();
  }
  return *driver_;
}

bool Device::adopt(const backend::NativeHandles& handles) {
  std::unique_ptr<backend::Device> adopted;
  startDriver([&] { adopted = candidate_.adopt(handles); });
  if (!adopted) return false;
  hasNativeUsers = true;
  const std::lock_guard lock(openMutex_);
  if (!driver_) {
    adopted->interop().useNativePointers();
    driver_ = adopted.release();
    noteDriverStarted();
  } else if (driver_.load()->interop().handles().context != handles.context) {
    refuse(hipErrorContextAlreadyInUse,
           "HIP already works on the device in a context of its own. Adopt before any other use "
           "of it, which a __managed__ variable is too, or take HIP's with chipDeviceGetNative");
  }
  return true;
}

bool Device::reaches(Device& owner, backend::MemoryKind kind) {
  return &owner == this || driver().reaches(owner.driver(), kind);
}

bool Device::setPeerAccess(const Device& peer, bool enabled) {
  const auto peers = peers_.lock();
  return enabled ? peers->insert(&peer).second : peers->erase(&peer) > 0;
}

void Device::setFault(hipError_t code, std::string_view reason) {
  hipError_t none = hipSuccess;
  if (fault_.compare_exchange_strong(none, code) && !reason.empty()) {
    log(LogLevel::Error, thisThread().currentCall, ": device ", ordinal_, " (", info().name,
        ") has failed: ", reason, code == hipErrorLaunchFailure ? adviceOnLostDevice() : "");
  }
}

void Device::concludeWait() {
  resumePaging();
  upcall::collectKernelOutput(*this);
  upcall::reconcileHostMemory();
  upcall::trimPools(*this);
  requireHealthy();
}

void Device::resetState() {
  resumePaging();  // managed variables outlive a reset
  ++generation_;
  fault_ = hipSuccess;
  preferences_.flags = hipDeviceScheduleAuto;
  preferences_.cacheConfig = hipFuncCachePreferNone;
  preferences_.sharedConfig = hipSharedMemBankSizeFourByte;
  preferences_.stackBytes = 1024;
  peers_.lock()->clear();
}

}  // namespace chip::core
