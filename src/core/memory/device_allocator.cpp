#include "core/memory/device_allocator.h"

#include <unistd.h>

#include <algorithm>

#include "core/devices/per_device.h"
#include "core/memory/memory_map.h"
#include "core/memory/pool.h"
#include "core/streams/stream_set.h"
#include "support/error.h"

namespace chip::core {
namespace {

using backend::MemoryKind;

size_t hostMemoryBytes() {
  static const size_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return bytes;
}

}  // namespace

DeviceAllocator& allocatorOf(const Device& device) { return perDevice<DeviceAllocator>(device); }

DeviceAllocator::DeviceAllocator(Device& device)
    : device_(device),
      heaps_{Heap(device, MemoryKind::Device), Heap(device, MemoryKind::Host),
             Heap(device, MemoryKind::Shared), Heap(device, MemoryKind::Device, true)} {}

// Exporting CPU memory to another process remaps its pages, which must not disturb neighbouring
// blocks. So large blocks are whole pages, and small ones come from slabs that are already
// shareable.
Block DeviceAllocator::takeBlock(MemoryKind kind, size_t bytes) {
  constexpr size_t kSmallBytes = size_t{64} << 10;
  static const size_t pageBytes = sysconf(_SC_PAGESIZE);
  if (kind == MemoryKind::Device && device_.isHost() && device_.info().sharesMemory) {
    if (bytes < kSmallBytes) return heaps_.back().allocate(bytes);
    bytes = roundUp(bytes, pageBytes);
  }
  return heaps_[static_cast<size_t>(kind)].allocate(bytes);
}

Block DeviceAllocator::allocate(MemoryKind kind, size_t bytes) {
  const auto attempt = [&] {
    // The operating system overcommits, so an oversized request would not fail by itself.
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
    if (bytes > device_.info().maxAllocationBytes && bytes <= freeBytes()) {
      log(LogLevel::Error, bytes, " bytes are free, but the driver of ", device_.info().name,
          " allows only ", device_.info().maxAllocationBytes, " in one allocation");
    }
    throw;
  }
}

size_t DeviceAllocator::freeBytes() const {
  size_t used = heaps_[static_cast<size_t>(MemoryKind::Device)].usedBytes() +
                heaps_.back().usedBytes() + otherUsedBytes_;
  if (diagnostics().checksMemory) used -= std::min(used, quarantinedBytes(device_));
  return device_.info().memoryBytes - std::min<size_t>(device_.info().memoryBytes, used);
}

size_t DeviceAllocator::availableBytes() {
  const size_t unused = heaps_[static_cast<size_t>(MemoryKind::Device)].unusedBytes() +
                        (diagnostics().checksMemory ? quarantinedBytes(device_) : 0);
  return std::min(freeBytes(), std::min(device_.driver().freeBytes(), freeBytes()) + unused);
}

bool DeviceAllocator::reserves(const void* address) const {
  return device_.isOpen() &&
         std::ranges::any_of(heaps_, [&](const Heap& heap) { return heap.holds(address); });
}

void DeviceAllocator::releaseUnusedMemory() {
  if (diagnostics().checksMemory) releaseQuarantine(device_);
  streamsOf(device_).poll();
  MemoryPool::emptyAll(device_);
  for (Heap& heap : heaps_) heap.releaseEmptySlabs();
}

}  // namespace chip::core
