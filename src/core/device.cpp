#include "core/device.h"

#include <unistd.h>

#include <algorithm>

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
             Heap(*this, MemoryKind::Shared)} {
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

Block Device::allocate(MemoryKind kind, size_t bytes) {
  const auto attempt = [&] {
    // Operating systems promise memory that they do not have.
    const size_t limit = kind == MemoryKind::Device ? freeBytes() : hostMemoryBytes();
    if (bytes <= limit) return heap(kind).allocate(bytes);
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
  const size_t used = heaps_[static_cast<size_t>(MemoryKind::Device)].usedBytes();
  return info().memoryBytes - std::min<size_t>(info().memoryBytes, used);
}

bool Device::reserves(const void* address) const {
  return isOpen() &&
         std::ranges::any_of(heaps_, [&](const Heap& heap) { return heap.holds(address); });
}

void Device::releaseUnusedMemory() {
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
    log(LogLevel::Error, "device ", ordinal_, " (", info().name, ") has failed: ", reason);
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
