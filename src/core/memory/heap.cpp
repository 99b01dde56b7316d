#include "core/memory/heap.h"

#include <algorithm>

#include "backend/sharing.h"
#include "core/devices/device.h"
#include "core/devices/failures.h"
#include "core/memory/host_windows.h"
#include "support/error.h"

namespace chip::core {
namespace {

constexpr size_t kSlabUnit = size_t{2} << 20;
constexpr size_t kLargestSharedSlab = size_t{128} << 20;
// Empty slabs beyond this go back to the driver at once.
constexpr size_t kEmptyBytesKept = size_t{256} << 20;

}  // namespace

void BlockReturn::operator()(char*) const { heap->free(span); }

Block Heap::allocate(size_t bytes) {
  bytes = roundUp(std::max<size_t>(bytes, 1), kBlockAlignment);
  Block block = takeGap(bytes);
  if (!block) block = takeNewSlab(bytes);
  usedBytes_ += bytes;
  return block;
}

Block Heap::takeGap(size_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto best = gapsBySize_.lower_bound(bytes);
  if (best == gapsBySize_.end() || (best->first != bytes && keepsBlocksApart())) return nullptr;
  const Place span = best->second.front();
  if (isWholeSlab(span)) emptySlabBytes_ -= span->bytes;
  removeGap(span);
  return cutBlock(span, bytes);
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
  if (kind_ == backend::MemoryKind::Device) HostWindows::allow(device_, start, slabBytes);
  const std::lock_guard lock(mutex_);
  slabs_.emplace(start, slabBytes);
  return cutBlock(spans_.insert(spans_.end(), {start, slabBytes, /*startsSlab=*/true}), bytes);
}

void Heap::free(Place span) {
  std::unique_lock lock(mutex_);
  usedBytes_ -= span->bytes;
  const auto absorbNext = [&] {
    span->bytes += std::next(span)->bytes;
    spans_.erase(std::next(span));
  };
  if (!endsSlab(span) && std::next(span)->placeInBin) {
    removeGap(std::next(span));
    absorbNext();
  }
  if (!span->startsSlab && std::prev(span)->placeInBin) {
    removeGap(--span);
    absorbNext();
  }
  const bool slabIsEmpty = isWholeSlab(span);
  if (!slabIsEmpty || emptySlabBytes_ + span->bytes <= kEmptyBytesKept) {
    if (slabIsEmpty) emptySlabBytes_ += span->bytes;
    return addGap(span);
  }
  char* start = removeSlab(span);
  lock.unlock();
  try {
    freeSlab(start);
  } catch (...) {
    reportException("freeing memory");  // this runs in destructors
  }
}

void Heap::releaseEmptySlabs() {
  std::vector<char*> empty;
  std::unique_lock lock(mutex_);
  for (Place next = spans_.begin(); next != spans_.end();) {
    const Place span = next++;
    if (!span->placeInBin || !isWholeSlab(span)) continue;
    removeGap(span);
    empty.push_back(removeSlab(span));
  }
  emptySlabBytes_ = 0;
  lock.unlock();
  for (char* start : empty) freeSlab(start);
}

void Heap::freeSlab(char* start) {
  if (kind_ == backend::MemoryKind::Device) HostWindows::forbid(start);
  device_.driver().free(start);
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

Block Heap::cutBlock(Place span, size_t bytes) {
  if (span->bytes > bytes)
    addGap(spans_.insert(std::next(span), {span->start + bytes, span->bytes - bytes, false}));
  span->bytes = bytes;
  return Block(span->start, {this, bytes, span});
}

void Heap::addGap(Place span) {
  Span::Bin& bin = gapsBySize_[span->bytes];
  span->placeInBin = bin.insert(bin.begin(), span);
}

void Heap::removeGap(Place span) {
  const auto bin = gapsBySize_.find(span->bytes);
  bin->second.erase(*span->placeInBin);
  span->placeInBin.reset();
  if (bin->second.empty()) gapsBySize_.erase(bin);
}

bool Heap::endsSlab(Place span) const { return ++span == spans_.end() || span->startsSlab; }

char* Heap::removeSlab(Place span) {
  char* start = span->start;
  slabs_.erase(start);
  spans_.erase(span);
  return start;
}

}  // namespace chip::core
