// A pool for stream-ordered allocation. It caches each freed block with the stream and ticket of
// the free.
#pragma once

#include "core/memory/allocation.h"
#include "core/streams/stream.h"

namespace chip::core {

// Thread-safe. Its allocations keep it alive after hipMemPoolDestroy.
class MemoryPool : public std::enable_shared_from_this<MemoryPool> {
 public:
  struct Sharing {
    uint64_t id;      // the same in every process; zero if the pool cannot be exported
    bool isImported;  // so it only takes in another process's allocations
  };

  MemoryPool(Device& device, size_t maxBytes, Sharing sharing)
      : device_(device), maxBytes_(maxBytes), sharing_(sharing) {}
  ~MemoryPool();

  static hipMemPool_t create(Device& device, size_t maxBytes, Sharing sharing = {});
  static void destroy(hipMemPool_t handle);
  static std::shared_ptr<MemoryPool> defaultOf(Device& device);
  static std::shared_ptr<MemoryPool> currentOf(Device& device);
  void makeCurrent();

  Device& device() const { return device_; }
  hipMemPool_t handle() const { return handle_; }
  Sharing sharing() const { return sharing_; }

  void* allocate(size_t bytes, Stream& stream);
  // Takes back the block of an allocation that has left the table, for use once the stream has
  // got this far. With no stream it is ready at once.
  void takeBack(Allocation& allocation, Stream* stream);
  // Gives blocks that no stream still uses back to the device, while the pool holds more than this.
  void trimTo(size_t bytes);

  uint64_t attribute(hipMemPoolAttr attribute);
  void setAttribute(hipMemPoolAttr attribute, uint64_t value);
  hipMemAccessFlags access(const Device& device);
  void setAccess(const Device& device, hipMemAccessFlags flags);

  // For every pool of the device: trim to its threshold, trim to nothing, or start again.
  static void trimAll(Device& device);
  static void emptyAll(Device& device);
  static void resetAll(Device& device);

 private:
  struct Cached {
    Block block;
    std::weak_ptr<Stream> stream;
    Ticket ticket = 0;
  };

  // Takes a block whose last use is done, or is in that stream and no later than the ticket.
  Block reuse(size_t bytes, const Stream* stream, Ticket ticket = UINT64_MAX);
  Block grow(size_t bytes);
  void pollStreams();

  inline static std::atomic<size_t> blocksCached_ = 0;  // by all pools

  Device& device_;
  const size_t maxBytes_;  // zero for no limit
  const Sharing sharing_;
  hipMemPool_t handle_ = nullptr;

  std::mutex mutex_;
  std::multimap<size_t, Cached> cached_;
  std::map<const Device*, hipMemAccessFlags> access_;
  // Indexed by hipMemPoolAttr. The three ways to reuse memory start allowed.
  std::array<uint64_t, hipMemPoolAttrUsedMemHigh + 1> attributes_{0, 1, 1, 1};
};

using PoolHandles = Handles<MemoryPool, hipMemPool_t>;

}  // namespace chip::core
