#include "core/memory/heap.h"

#include <algorithm>

#include "backend/sharing.h"
#include "core/devices/device.h"
#include "core/devices/failures.h"
#include "support/error.h"

namespace chip::core {
namespace {

constexpr size_t kSlabUnit = size_t{2} << 20;
constexpr size_t kLargestSharedSlab = size_t{128} << 20;
// Empty slabs beyond this go back to the driver at once.
constexpr size_t kEmptyBytesKept = size_t{256} << 20;

}  // namespace

void BlockReturn::operator()(char* start) const { heap->free(start, bytes); }

Block Heap::allocate(size_t bytes) {
  bytes = roundUp(std::max<size_t>(bytes, 1), kBlockAlignment);
  Block block = takeGap(bytes);
  if (!block) block = takeNewSlab(bytes);
  usedBytes_ += bytes;
  return block;
}

Block Heap::takeGap(size_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto best = gapsBySize_.lower_bound({bytes, nullptr});
  if (best == gapsBySize_.end() || (best->first != bytes && keepsBlocksApart())) return nullptr;
  const auto [gapBytes, start] = *best;
  if (isWholeSlab(start, gapBytes)) emptySlabBytes_ -= gapBytes;
  const auto next = removeGap(gaps_.find(start));
  if (gapBytes > bytes) addGap(next, start + bytes, gapBytes - bytes);
  return Block(start, {this, bytes});
}

Block Heap::takeNewSlab(size_t bytes) {
  // Slabs grow with the program's use, so there are few of them and little is wasted.
  size_t slabBytes =
      roundUp(std::max(bytes, std::min<size_t>(usedBytes_, kLargestSharedSlab)), kSlabUnit);
  if (keepsBlocksApart()) slabBytes = bytes;
  void* slab = nullptr;
  try {
    slab = device_.driver().allocate(kind_, slabBytes);
  } catch (const Error& error) {
    if (error.failure() != Failure::OutOfMemory || slabBytes == bytes) throw;
    slab = device_.driver().allocate(kind_, slabBytes = bytes);
  }
  try {
    if (hasShareableSlabs_) device_.driver().sharing()->makeShareable(slab);
  } catch (...) {
    device_.driver().free(slab);
    throw;
  }
  char* start = static_cast<char*>(slab);
  const std::lock_guard lock(mutex_);
  slabs_.emplace(start, slabBytes);
  if (slabBytes > bytes) addGap(gaps_.end(), start + bytes, slabBytes - bytes);
  return Block(start, {this, bytes});
}

void Heap::free(char* start, size_t bytes) {
  usedBytes_ -= bytes;
  std::unique_lock lock(mutex_);
  const auto slab = std::prev(slabs_.upper_bound(start));
  auto after = gaps_.lower_bound(start);
  if (after != gaps_.begin() && start != slab->first) {
    const auto before = std::prev(after);
    if (before->first + bytesIn(before) == start) {
      start = before->first;
      bytes += bytesIn(before);
      removeGap(before);
    }
  }
  if (after != gaps_.end() && after->first == start + bytes &&
      after->first != slab->first + slab->second) {
    bytes += bytesIn(after);
    after = removeGap(after);
  }
  const bool slabIsEmpty = bytes == slab->second;
  if (!slabIsEmpty || emptySlabBytes_ + bytes <= kEmptyBytesKept) {
    if (slabIsEmpty) emptySlabBytes_ += bytes;
    return addGap(after, start, bytes);
  }
  slabs_.erase(slab);
  lock.unlock();
  try {
    device_.driver().free(start);
  } catch (...) {
    reportException("freeing memory");  // this runs in destructors
  }
}

void Heap::releaseEmptySlabs() {
  std::vector<char*> empty;
  std::unique_lock lock(mutex_);
  for (const auto& [bytes, start] : gapsBySize_) {
    if (isWholeSlab(start, bytes)) empty.push_back(start);
  }
  for (char* start : empty) {
    removeGap(gaps_.find(start));
    slabs_.erase(start);
  }
  emptySlabBytes_ = 0;
  lock.unlock();
  for (char* start : empty) device_.driver().free(start);
}

size_t Heap::unusedBytes() const {
  const std::lock_guard lock(mutex_);
  size_t slabBytes = 0;
  for (const auto& [start, bytes] : slabs_) slabBytes += bytes;
  return slabBytes - std::min<size_t>(slabBytes, usedBytes_);
}

bool Heap::holds(const void* address) const {
  const char* place = static_cast<const char*>(address);
  const std::lock_guard lock(mutex_);
  const auto after = slabs_.upper_bound(place);
  return after != slabs_.begin() && place < std::prev(after)->first + std::prev(after)->second;
}

// The host may use one managed block while a kernel uses another, so each needs a slab of its own.
bool Heap::keepsBlocksApart() const {
  return kind_ == backend::MemoryKind::Shared && device_.info().migratesWholeAllocations;
}

bool Heap::isWholeSlab(char* start, size_t bytes) const {
  const auto slab = slabs_.find(start);
  return slab != slabs_.end() && slab->second == bytes;
}

void Heap::addGap(Gaps::iterator next, char* start, size_t bytes) {
  gaps_.emplace_hint(next, start, gapsBySize_.emplace(bytes, start).first);
}

Heap::Gaps::iterator Heap::removeGap(Gaps::iterator gap) {
  gapsBySize_.erase(gap->second);
  return gaps_.erase(gap);
}

}  // namespace chip::core
