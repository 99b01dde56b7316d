#include "backend/level_zero/events.h"

#include <array>
#include <condition_variable>
#include <functional>

#include "support/error.h"
#include "support/fatal_signals.h"

namespace chip::backend::level_zero {
namespace {

constexpr uint32_t kEventsPerBlock = 256;
constexpr std::chrono::milliseconds kHangCheckPeriod(500);

}  // namespace

struct EventPool::Block {
  explicit Block(const DeviceContext& context) : contextHandle(context.handle) {
    const ze_event_pool_desc_t descriptor{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                          ZE_EVENT_POOL_FLAG_HOST_VISIBLE, kEventsPerBlock};
    ze_device_handle_t device = context.device.handle;
    ze_event_pool_handle_t handle = nullptr;
    CHIP_ZE(zeEventPoolCreate, contextHandle, &descriptor, 1, &device, &handle);
    pool.reset(handle);
    events.reserve(kEventsPerBlock);

    const ze_host_mem_alloc_desc_t onHost{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    CHIP_ZE(zeMemAllocHost, contextHandle, &onHost, kEventsPerBlock * sizeof(Line), sizeof(Line),
            &timestamps);
  }

  ~Block() { api().zeMemFree(contextHandle, timestamps); }

  Slot add() {
    const auto index = static_cast<uint32_t>(events.size());
    // Any event may become a marker, after which the host must see the writes before it.
    const ze_event_desc_t descriptor{ZE_STRUCTURE_TYPE_EVENT_DESC, nullptr, index,
                                     ZE_EVENT_SCOPE_FLAG_HOST, ZE_EVENT_SCOPE_FLAG_HOST};
    ze_event_handle_t handle = nullptr;
    CHIP_ZE(zeEventCreate, pool.get(), &descriptor, &handle);
    events.emplace_back(handle);
    timestampAt(index) = 0;
    return {handle, &timestampAt(index), &lastSeenPending[index]};
  }

  uint64_t& timestampAt(size_t index) const {
    return static_cast<Line*>(timestamps)[index].timestamp;
  }

  // The host reads one timestamp while the device writes others, so each has a cache line.
  struct alignas(64) Line {
    uint64_t timestamp;
  };

  ze_context_handle_t contextHandle;
  Owned<ze_event_pool_handle_t, &Functions::zeEventPoolDestroy> pool;
  std::vector<Owned<ze_event_handle_t, &Functions::zeEventDestroy>> events;
  void* timestamps = nullptr;
  std::array<std::atomic<DeviceClock::HostTime>, kEventsPerBlock> lastSeenPending;
};

EventPool::EventPool(const DeviceContext& context)
    : context_(context), clock_(context.device.timestampBits, context.device.nanosecondsPerTick) {
  if (clock_.wraps()) watcher_ = std::jthread(std::bind_front(&EventPool::watchTimestamps, this));
}

EventPool::~EventPool() = default;

void EventPool::watchTimestamps(const std::stop_token& stop) {
  constexpr int kLooksInWrap = 8;
  std::condition_variable_any sleep;
  std::unique_lock lock(mutex_);
  while (!sleep.wait_for(lock, stop, clock_.period() / kLooksInWrap,
                         [&] { return stop.stop_requested(); })) {
    const DeviceClock::HostTime now = DeviceClock::roughlyNow();
    for (const std::unique_ptr<Block>& block : blocks_) {
      for (size_t i = 0; i < block->events.size(); ++i)
        if (std::atomic_ref(block->timestampAt(i)) == 0) block->lastSeenPending[i] = now;
    }
  }
}

EventPool::Slot EventPool::take() {
  const std::lock_guard lock(mutex_);
  if (!free_.empty()) {
    const Slot slot = free_.back();
    free_.pop_back();
    return slot;
  }
  if (blocks_.empty() || blocks_.back()->events.size() == kEventsPerBlock) {
    free_.reserve((blocks_.size() + 1) * kEventsPerBlock);  // so that giveBack cannot throw
    blocks_.push_back(std::make_unique<Block>(context_));
  }
  return blocks_.back()->add();
}

void EventPool::giveBack(const Slot& slot) {
  const std::lock_guard lock(mutex_);
  free_.push_back(slot);
}

void EventPool::noteSighting() {
  if (hasPagedMemory()) sightings_.fetch_add(1, std::memory_order_relaxed);
}

void EventPool::checkForHangNowAndThen() {
  const DeviceClock::HostTime now = DeviceClock::roughlyNow();
  if (now - lastHangCheck_.load(std::memory_order_relaxed) < kHangCheckPeriod) return;
  lastHangCheck_.store(now, std::memory_order_relaxed);
  const ze_result_t status = api().zeDeviceGetStatus(context_.device.handle);
  if (status == ZE_RESULT_ERROR_DEVICE_LOST) fail(status, "zeDeviceGetStatus");
}

void Event::reset() {
  CHIP_ZE(zeEventHostReset, slot_.handle);
  reached_.store(false, std::memory_order_relaxed);
  timed_ = false;
}

uint64_t* Event::startTiming() {
  timed_ = true;
  std::atomic_ref(*slot_.timestamp).store(0, std::memory_order_relaxed);
  slot_.lastSeenPending->store(DeviceClock::roughlyNow(), std::memory_order_relaxed);
  nanoseconds_.store(0, std::memory_order_relaxed);
  return slot_.timestamp;
}

bool Event::reachedWithin(uint64_t nanoseconds) {
  if (wasSeenReached()) return true;
  const ze_result_t result = api().zeEventHostSynchronize(slot_.handle, nanoseconds);
  if (result == ZE_RESULT_NOT_READY) {
    pool_.checkForHangNowAndThen();
    return false;
  }
  check(result, "zeEventHostSynchronize");
  pool_.noteSighting();
  reached_.store(true, std::memory_order_release);
  return true;
}

void Event::wait() {
  while (!reachedWithin(UINT64_MAX)) {
  }
}

uint64_t Event::nanoseconds() {
  if (!timed_) throw Error(Failure::InvalidArgument, "the marker is not timed");
  wait();
  if (nanoseconds_ == 0) {
    nanoseconds_ = pool_.clock().nanoseconds(*slot_.timestamp, *slot_.lastSeenPending);
  }
  return nanoseconds_;
}

}  // namespace chip::backend::level_zero
