#include "core/memory/pool.h"

#include <algorithm>

#include "core/base/guarded.h"
#include "core/diagnostics/options.h"
#include "core/memory/device_allocator.h"
#include "core/memory/malloc.h"

namespace chip::core {
namespace {

using PoolPtr = std::shared_ptr<MemoryPool>;

struct Pools {
  struct OfDevice {
    PoolPtr initial;
    PoolPtr current;
    std::vector<std::weak_ptr<MemoryPool>> all;
  };
  std::map<const Device*, OfDevice> byDevice;
};

std::vector<PoolPtr> poolsOf(const Device& device) {
  const auto pools = lockGlobal<Pools, std::recursive_mutex>();
  std::vector<PoolPtr> living;
  for (const std::weak_ptr<MemoryPool>& pool : pools->byDevice[&device].all) {
    if (PoolPtr held = pool.lock()) living.push_back(std::move(held));
  }
  return living;
}

// The memory checker's red zone after each block, which the pool's statistics leave out.
size_t redZoneBytes() { return diagnostics().checksMemory ? 4096 : 0; }

bool hasPassed(const std::weak_ptr<Stream>& stream, Ticket ticket) {
  const std::shared_ptr<Stream> alive = stream.lock();
  return !alive || alive->isKnownDone(ticket);
}

}  // namespace

MemoryPool::~MemoryPool() {
  blocksCached_ -= cached_.size();
  for (auto& [bytes, cached] : cached_) {
    const std::shared_ptr<Stream> stream = cached.stream.lock();
    if (stream) stream->keepUntilDone(std::make_shared<Block>(std::move(cached.block)));
  }
}

hipMemPool_t MemoryPool::create(Device& device, size_t maxBytes, Sharing sharing) {
  const auto pool = std::make_shared<MemoryPool>(device, maxBytes, sharing);
  pool->handle_ = PoolHandles::add(pool);
  const auto pools = lockGlobal<Pools, std::recursive_mutex>();
  auto& all = pools->byDevice[&device].all;
  std::erase_if(all, [](const std::weak_ptr<MemoryPool>& other) { return other.expired(); });
  all.push_back(pool);
  return pool->handle_;
}

void MemoryPool::destroy(hipMemPool_t handle) {
  const PoolPtr pool = PoolHandles::get(handle);
  const auto pools = lockGlobal<Pools, std::recursive_mutex>();
  Pools::OfDevice& ofDevice = pools->byDevice[&pool->device_];
  require(pool != ofDevice.initial);
  PoolHandles::remove(handle);
  if (ofDevice.current == pool) ofDevice.current = nullptr;
}

PoolPtr MemoryPool::defaultOf(Device& device) {
  const auto pools = lockGlobal<Pools, std::recursive_mutex>();
  PoolPtr& initial = pools->byDevice[&device].initial;
  if (!initial) initial = PoolHandles::get(create(device, 0));
  return initial;
}

PoolPtr MemoryPool::currentOf(Device& device) {
  const auto pools = lockGlobal<Pools, std::recursive_mutex>();
  const PoolPtr& current = pools->byDevice[&device].current;
  return current ? current : defaultOf(device);
}

void MemoryPool::makeCurrent() {
  require(!sharing_.isImported);
  const auto pools = lockGlobal<Pools, std::recursive_mutex>();
  pools->byDevice[&device_].current = shared_from_this();
}

Block MemoryPool::reuse(size_t bytes, const Stream* stream, Ticket ticket) {
  constexpr int kBlocksTried = 32;
  const std::lock_guard lock(mutex_);
  auto entry = cached_.lower_bound(bytes);
  for (int tried = 0; tried < kBlocksTried && entry != cached_.end(); ++tried, ++entry) {
    Cached& cached = entry->second;
    if (entry->first / 2 > bytes) break;
    const bool isEarlier = cached.stream.lock().get() == stream && cached.ticket <= ticket;
    if (!isEarlier && !hasPassed(cached.stream, cached.ticket)) continue;
    Block block = std::move(cached.block);
    cached_.erase(entry);
    --blocksCached_;
    return block;
  }
  return nullptr;
}

void MemoryPool::pollStreams() {
  std::map<std::shared_ptr<Stream>, Ticket> awaited;
  std::unique_lock lock(mutex_);
  for (const auto& [bytes, cached] : cached_) {
    if (const auto stream = cached.stream.lock())
      awaited[stream] = std::max(awaited[stream], cached.ticket);
  }
  lock.unlock();
  for (const auto& [stream, ticket] : awaited) stream->poll(ticket);
}

Block MemoryPool::grow(size_t bytes) {
  const auto fits = [&] {
    return !maxBytes_ || attribute(hipMemPoolAttrReservedMemCurrent) + bytes <= maxBytes_;
  };
  // What could not be reused must not pile up in a program that never waits.
  trimTo(fits() ? attribute(hipMemPoolAttrReleaseThreshold) : 0);
  require(fits(), hipErrorOutOfMemory);
  Block block = afterFreesIfShort(device_, bytes, [&] {
    return allocatorOf(device_).allocate(backend::MemoryKind::Device, bytes + redZoneBytes());
  });
  const std::lock_guard lock(mutex_);
  const uint64_t reserved = attributes_[hipMemPoolAttrReservedMemCurrent] +=
      sizeOf(block) - redZoneBytes();
  attributes_[hipMemPoolAttrReservedMemHigh] =
      std::max(attributes_[hipMemPoolAttrReservedMemHigh], reserved);
  return block;
}

void* MemoryPool::allocate(size_t bytes, Stream& stream) {
  require(!sharing_.isImported);
  require(bytes <= device_.info().memoryBytes, hipErrorOutOfMemory);
  const size_t rounded = roundUp(bytes, kBlockAlignment);
  Block block = reuse(rounded, &stream);
  if (!block && attribute(hipMemPoolReuseFollowEventDependencies)) {
    const SyncPoint awaited = stream.lastAwaited();
    block = reuse(rounded, awaited.stream.lock().get(), awaited.ticket);
  }
  if (!block && attribute(hipMemPoolReuseAllowOpportunistic)) {
    pollStreams();
    block = reuse(rounded, &stream);
  }
  if (!block) block = grow(rounded);

  const AllocationPtr allocation = describeAllocation(
      Allocation::Origin::Pool, backend::MemoryKind::Device, device_, block.get(), bytes);
  allocation->block = std::move(block);
  allocation->pool = shared_from_this();
  std::unique_lock lock(mutex_);
  const uint64_t used = attributes_[hipMemPoolAttrUsedMemCurrent] += bytes;
  attributes_[hipMemPoolAttrUsedMemHigh] = std::max(attributes_[hipMemPoolAttrUsedMemHigh], used);
  lock.unlock();
  try {
    addNewAllocation(allocation);
  } catch (...) {
    takeBack(*allocation, &stream);  // whose earlier work may still be using the block
    throw;
  }
  return allocation->start;
}

void MemoryPool::takeBack(Allocation& allocation, Stream* stream) {
  Cached cached{.block = std::move(allocation.block)};
  if (stream) {
    cached.stream = stream->weak_from_this();
    cached.ticket = stream->lastTicket();
  }
  const size_t bytes = sizeOf(cached.block) - redZoneBytes();
  const std::lock_guard lock(mutex_);
  attributes_[hipMemPoolAttrUsedMemCurrent] -= allocation.bytes;
  // Before the other blocks of its size, so reuse is LIFO.
  cached_.emplace_hint(cached_.lower_bound(bytes), bytes, std::move(cached));
  ++blocksCached_;
}

void MemoryPool::trimTo(size_t bytes) {
  std::vector<Block> released;  // freed after the lock is
  const std::lock_guard lock(mutex_);
  uint64_t& reserved = attributes_[hipMemPoolAttrReservedMemCurrent];
  for (auto entry = cached_.begin(); entry != cached_.end() && reserved > bytes;) {
    if (reserved - entry->first < bytes) break;
    if (!hasPassed(entry->second.stream, entry->second.ticket)) {
      ++entry;
      continue;
    }
    reserved -= entry->first;
    released.push_back(std::move(entry->second.block));
    entry = cached_.erase(entry);
    --blocksCached_;
  }
}

uint64_t MemoryPool::attribute(hipMemPoolAttr attribute) {
  require(attribute >= hipMemPoolReuseFollowEventDependencies && attribute < attributes_.size());
  const std::lock_guard lock(mutex_);
  return attributes_[attribute];
}

void MemoryPool::setAttribute(hipMemPoolAttr attribute, uint64_t value) {
  const bool isPeak =
      attribute == hipMemPoolAttrReservedMemHigh || attribute == hipMemPoolAttrUsedMemHigh;
  require(isPeak ? value == 0
                 : attribute >= hipMemPoolReuseFollowEventDependencies &&
                       attribute <= hipMemPoolAttrReleaseThreshold);
  const std::lock_guard lock(mutex_);
  attributes_[attribute] = value;
}

hipMemAccessFlags MemoryPool::access(const Device& device) {
  const std::lock_guard lock(mutex_);
  return &device == &device_ ? hipMemAccessFlagsProtReadWrite : access_[&device];
}

void MemoryPool::setAccess(const Device& device, hipMemAccessFlags flags) {
  const std::lock_guard lock(mutex_);
  access_[&device] = flags;
}

void MemoryPool::trimAll(Device& device) {
  if (blocksCached_ == 0) return;
  for (const PoolPtr& pool : poolsOf(device))
    pool->trimTo(pool->attribute(hipMemPoolAttrReleaseThreshold));
}

void MemoryPool::emptyAll(Device& device) {
  for (const PoolPtr& pool : poolsOf(device)) pool->trimTo(0);
}

void MemoryPool::resetAll(Device& device) {
  const std::vector<PoolPtr> doomed = poolsOf(device);
  for (const PoolPtr& pool : doomed) PoolHandles::forget(pool->handle_);
  const auto pools = lockGlobal<Pools, std::recursive_mutex>();
  pools->byDevice.erase(&device);
}

}  // namespace chip::core
