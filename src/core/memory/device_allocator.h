// A device's heaps, and the accounting of its memory.
#pragma once

#include "core/devices/device.h"
#include "core/memory/heap.h"

namespace chip::core {

// Thread-safe.
class DeviceAllocator {
 public:
  explicit DeviceAllocator(Device& device);

  // Gives cached memory back to the driver before it fails.
  Block allocate(backend::MemoryKind kind, size_t bytes);
  // The device's memory less what this process has allocated.
  size_t freeBytes() const;
  // The same, limited to what the driver says is free. Slower.
  size_t availableBytes();
  // Counts memory that is not from allocate() as used, or with a negative size as free again.
  void countAsUsed(ptrdiff_t bytes) { otherUsedBytes_ += bytes; }
  // Whether the address is in one of the heaps' slabs, allocated or not.
  bool reserves(const void* address) const;
  void releaseUnusedMemory();

 private:
  Block takeBlock(backend::MemoryKind kind, size_t bytes);

  Device& device_;
  // One for each kind of memory, and then one for a CPU's small blocks.
  std::array<Heap, 4> heaps_;
  std::atomic<size_t> otherUsedBytes_ = 0;
};

DeviceAllocator& allocatorOf(const Device& device);

}  // namespace chip::core
