// A best-fit suballocator over large slabs of one kind of memory, so allocating seldom calls a
// driver.
#pragma once

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <optional>

#include "backend/backend.h"
#include "core/devices/limits.h"

namespace chip::core {

class Device;
class Heap;

constexpr size_t roundUp(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

// A block or a gap. Each slab's spans are adjacent in their list, in the order of their addresses.
struct Span {
  using List = std::pmr::list<Span>;
  using Bin = std::pmr::list<List::iterator>;  // of the gaps of one size

  char* start;
  size_t bytes;
  bool startsSlab;
  std::optional<Bin::iterator> placeInBin;  // if it is a gap
};

struct BlockReturn {
  Heap* heap = nullptr;
  size_t bytes = 0;
  Span::List::iterator span;
  void operator()(char* start) const;
};

// Destroying a block frees it at once: no command may still be using it.
using Block = std::unique_ptr<char, BlockReturn>;

inline size_t sizeOf(const Block& block) { return block.get_deleter().bytes; }

// Thread-safe. A call's cost does not grow with the number of blocks.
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
  using Place = Span::List::iterator;

  void free(Place span);
  Block takeGap(size_t bytes);
  Block takeNewSlab(size_t bytes);
  void freeSlab(char* start);
  bool keepsBlocksApart() const;
  // For these the caller holds the lock.
  Block cutBlock(Place span, size_t bytes);
  void addGap(Place span);
  void removeGap(Place span);
  bool endsSlab(Place span) const;
  bool isWholeSlab(Place span) const { return span->startsSlab && endsSlab(span); }
  char* removeSlab(Place span);

  Device& device_;
  const backend::MemoryKind kind_;
  const bool hasShareableSlabs_;
  std::atomic<size_t> usedBytes_ = 0;

  mutable std::mutex mutex_;
  std::map<char*, size_t, std::less<>> slabs_;
  std::pmr::unsynchronized_pool_resource nodes_;  // keeps them close together, unlike malloc
  Span::List spans_{&nodes_};
  std::pmr::map<size_t, Span::Bin> gapsBySize_{&nodes_};
  size_t emptySlabBytes_ = 0;
};

}  // namespace chip::core
