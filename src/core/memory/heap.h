// A best-fit suballocator over large slabs of one kind of memory, so allocating seldom calls a
// driver.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "backend/backend.h"
#include "core/devices/limits.h"

namespace chip::core {

class Device;
class Heap;

constexpr size_t roundUp(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

struct BlockReturn {
  Heap* heap = nullptr;
  size_t bytes = 0;
  void operator()(char* start) const;
};

// Destroying a block frees it at once: no command may still be using it.
using Block = std::unique_ptr<char, BlockReturn>;

inline size_t sizeOf(const Block& block) { return block.get_deleter().bytes; }

// Thread-safe.
class Heap {
 public:
  // See backend::Sharing::makeShareable.
  Heap(Device& device, backend::MemoryKind kind, bool hasShareableSlabs = false)
      : device_(device), kind_(kind), hasShareableSlabs_(hasShareableSlabs) {}

  Block allocate(size_t bytes);
  size_t usedBytes() const { return usedBytes_; }
  // In slabs, but in no block.
  size_t unusedBytes() const;
  bool holds(const void* address) const;
  void releaseEmptySlabs();

 private:
  friend struct BlockReturn;
  using GapsBySize = std::set<std::pair<size_t, char*>>;
  using Gaps = std::map<char*, GapsBySize::iterator>;
  static size_t bytesIn(Gaps::iterator gap) { return gap->second->first; }

  void free(char* start, size_t bytes);
  Block takeGap(size_t bytes);
  Block takeNewSlab(size_t bytes);
  // removeGap returns the following gap, which addGap takes as an insertion hint.
  void addGap(Gaps::iterator next, char* start, size_t bytes);
  Gaps::iterator removeGap(Gaps::iterator gap);
  bool keepsBlocksApart() const;
  bool isWholeSlab(char* start, size_t bytes) const;

  Device& device_;
  const backend::MemoryKind kind_;
  const bool hasShareableSlabs_;
  std::atomic<size_t> usedBytes_ = 0;

  mutable std::mutex mutex_;
  std::map<char*, size_t, std::less<>> slabs_;
  Gaps gaps_;  // none spans two slabs
  GapsBySize gapsBySize_;
  size_t emptySlabBytes_ = 0;
};

}  // namespace chip::core
