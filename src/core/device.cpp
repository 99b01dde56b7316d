#include "core/device.h"

#include <unistd.h>

#include <algorithm>

#include "core/diagnostics/memory_map.h"
#include "core/lifetime.h"
#include "core/memory/mirror.h"
#include "core/memory/pool.h"
#include "support/error.h"

namespace chip::core {

namespace {

using backend::MemoryKind;

size_t hostMemoryBytes() {
  static const size_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return bytes;
}

}  // namespace

Device::Device(int ordinal, backend::Candidate candidate)
    : ordinal_(ordinal),
      candidate_(std::move(candidate)),
      heaps_{Heap(*this, MemoryKind::Device), Heap(*this, MemoryKind::Host),
             Heap(*this, MemoryKind::Shared), Heap(*this, MemoryKind::Device, true)} {
  backend::DeviceInfo& info = candidate_.info;
  info.maxBlockThreads = std::min(info.maxBlockThreads, kMaxBlockThreads);
  for (uint32_t& limit : info.maxGrid) limit = std::min<uint32_t>(limit, INT_MAX);
  for (uint32_t& limit : info.maxBlock) limit = std::min(limit, info.maxBlockThreads);
  if (info.type == backend::DeviceType::Cpu) info.threadsPerMultiprocessor = info.maxBlockThreads;
  startAfresh();
}

backend::Device& Device::driver() {
  if (backend::Device* open = driver_) return *open;
  const std::lock_guard lock(mutex_);
  if (!driver_) {
    driver_ = candidate_.open().release();
    noteDriverStarted();
  }
  return *driver_;
}

bool Device::adopt(const backend::NativeHandles& handles) {
  std::unique_ptr<backend::Device> adopted = candidate_.adopt(handles);
  if (!adopted) return false;
  const std::lock_guard lock(mutex_);
  if (!driver_) {
    driver_ = adopted.release();
    noteDriverStarted();
  } else if (driver_.load()->interop().handles().context != handles.context) {
    refuse(hipErrorContextAlreadyInUse,
           "HIP already works on the device in a context of its own. Adopt before any other use "
           "of it, which a __managed__ variable is too, or take HIP's with chipDeviceGetNative");
  }
  return true;
}

// To share a CPU's memory with another process is to move its pages, which must not disturb its
// neighbours. So large blocks are whole pages, and small ones are in slabs that never need to move.
Block Device::takeBlock(MemoryKind kind, size_t bytes) {
  constexpr size_t kSmallBytes = size_t{64} << 10;
  static const size_t pageBytes = sysconf(_SC_PAGESIZE);
  if (kind == MemoryKind::Device && isHost() && info().sharesMemory) {
    if (bytes < kSmallBytes) return heaps_.back().allocate(bytes);
    bytes = roundUp(bytes, pageBytes);
  }
  return heaps_[static_cast<size_t>(kind)].allocate(bytes);
}

Block Device::allocate(MemoryKind kind, size_t bytes) {
  const auto attempt = [&] {
    // Operating systems promise memory that they do not have.
    const size_t limit = kind == MemoryKind::Device ? freeBytes() : hostMemoryBytes();
    if (bytes <= limit) return takeBlock(kind, bytes);
    throw Error(Failure::OutOfMemory,
                concat(bytes, " bytes were asked for, and ", limit, " are free"));
  };
  try {
    return attempt();
  } catch (const Error& error) {
    if (error.failure() != Failure::OutOfMemory) throw;
  }
  releaseUnusedMemory();
  try {
    return attempt();
  } catch (const Error&) {
    if (bytes > info().maxAllocationBytes && bytes <= freeBytes()) {
      log(LogLevel::Error, "there is room for ", bytes, " bytes, but the driver of ", info().name,
          " allows only ", info().maxAllocationBytes, " in one allocation");
    }
    throw;
  }
}

size_t Device::freeBytes() const {
  size_t used = heaps_[static_cast<size_t>(MemoryKind::Device)].usedBytes() +
                heaps_.back().usedBytes() + otherUsedBytes_;
  if (diagnostics().checksMemory) used -= std::min(used, quarantinedBytes(*this));
  return info().memoryBytes - std::min<size_t>(info().memoryBytes, used);
}

size_t Device::availableBytes() {
  const size_t unused = heaps_[static_cast<size_t>(MemoryKind::Device)].unusedBytes() +
                        (diagnostics().checksMemory ? quarantinedBytes(*this) : 0);
  return std::min(freeBytes(), std::min(driver().freeBytes(), freeBytes()) + unused);
}

bool Device::reserves(const void* address) const {
  return isOpen() &&
         std::ranges::any_of(heaps_, [&](const Heap& heap) { return heap.holds(address); });
}

void Device::releaseUnusedMemory() {
  if (diagnostics().checksMemory) releaseQuarantine(*this);
  streams_.poll();
  MemoryPool::emptyAll(*this);
  for (Heap& heap : heaps_) heap.releaseEmptySlabs();
}

bool Device::reaches(Device& owner, MemoryKind kind) {
  return &owner == this || driver().reaches(owner.driver(), kind);
}

bool Device::setPeerAccess(const Device& peer, bool enabled) {
  const std::lock_guard lock(mutex_);
  return enabled ? peers_.insert(&peer).second : peers_.erase(&peer) > 0;
}

void Device::setFault(hipError_t code, std::string_view reason) {
  hipError_t none = hipSuccess;
  if (fault_.compare_exchange_strong(none, code) && !reason.empty()) {
    log(LogLevel::Error, thisThread().currentCall, ": device ", ordinal_, " (", info().name,
        ") has failed: ", reason, code == hipErrorLaunchFailure ? adviceOnLostDevice() : "");
  }
}

void Device::concludeWait() {
  services_.printMessages();
  Mirror::reconcileAll();
  MemoryPool::trimAll(*this);
  requireHealthy();
}

void Device::synchronize() {
  streams_.drain();
  concludeWait();
}

void Device::startAfresh() {
  ++generation_;
  fault_ = hipSuccess;
  preferences_.flags = hipDeviceScheduleAuto;
  preferences_.cacheConfig = hipFuncCachePreferNone;
  preferences_.sharedConfig = hipSharedMemBankSizeFourByte;
  preferences_.stackBytes = 1024;
  const std::lock_guard lock(mutex_);
  peers_.clear();
}

}  // namespace chip::core
