// What a device's kernels share with the host: the ring for printf and assert, and malloc's heap.
#pragma once

#include <mutex>

#include "code/description.h"
#include "code/device_abi.h"
#include "core/memory/exposed_memory.h"
#include "core/memory/heap.h"

namespace chip::core {

// Thread-safe. Each part is made when a module first needs it.
class KernelServices {
 public:
  explicit KernelServices(Device& device) : device_(device) {}

  code::StateHeader headerFor(const code::StateLayout& layout);

  // A word of device memory, for code::Variant::pinnedRanges.
  const void* atomicLock();

  // An aborted kernel becomes the device's fault.
  void printMessages();

  size_t ringBytes() const { return ringBytes_; }
  size_t heapBytes() const { return heapBytes_; }
  // As in CUDA, a size can no longer change once kernels use it.
  void setRingBytes(size_t bytes);
  void setHeapBytes(size_t bytes);

  // The device must be idle.
  void reset();

 private:
  static constexpr size_t kDefaultRingBytes = size_t{4} << 20;
  static constexpr size_t kDefaultHeapBytes = size_t{8} << 20;

  void makeRing();
  template <class Header>
  Block makeHeap(const Header& header, size_t bytes, size_t bitmapBytes);
  const Block& heapFor(const code::StateLayout& layout);
  void reportLostMessages();

  Device& device_;
  std::atomic<size_t> ringBytes_ = kDefaultRingBytes;
  std::atomic<size_t> heapBytes_ = kDefaultHeapBytes;
  std::atomic<bool> hasRing_ = false;

  std::mutex mutex_;
  Block ring_;
  Block counters_;
  Block heap_;
  Block bitmapHeap_;
  Block atomicLock_;
  ExposedMemory exposed_;
  uint64_t lostSoFar_ = 0;
};

KernelServices& servicesOf(const Device& device);

}  // namespace chip::core
