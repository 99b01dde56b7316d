// Pooled events, which are also this backend's markers.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "backend/backend.h"
#include "backend/level_zero/clock.h"
#include "backend/level_zero/device_context.h"

namespace chip::backend::level_zero {

// The driver's events of one device, made on demand and kept for reuse. Thread-safe.
class EventPool {
 public:
  struct Slot {
    ze_event_handle_t handle;
    uint64_t* timestamp;  // in pinned memory; zero until the device writes it
    std::atomic<DeviceClock::HostTime>* lastSeenPending;
  };

  explicit EventPool(const DeviceContext& context);
  ~EventPool();

  // The event may still be signalled from its last use.
  Slot take();
  // No command may still refer to the event.
  void giveBack(const Slot& slot);

  DeviceClock& clock() { return clock_; }

  // How often the host has newly seen an event to be signalled, while there was paged memory.
  uint64_t sightings() const { return sightings_.load(std::memory_order_relaxed); }
  void noteSighting();
  // Throws Failure::DeviceLost. Intel's driver looks for a hang only in waits of 500 ms or more, so
  // a program that polls would never learn of one.
  void checkForHangNowAndThen();

 private:
  struct Block;

  // Looks at the timestamps several times in each wrap, so that the time of each is roughly known.
  void watchTimestamps(const std::stop_token& stop);

  const DeviceContext& context_;
  DeviceClock clock_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<Slot> free_;
  std::atomic<uint64_t> sightings_ = 0;
  std::atomic<DeviceClock::HostTime> lastHangCheck_ = DeviceClock::roughlyNow();
  std::jthread watcher_;
};

// A command stream owns it for as long as a command refers to it.
class Event final : public Marker {
 public:
  explicit Event(EventPool& pool) : pool_(pool), slot_(pool.take()) {}
  Event(EventPool& pool, ze_event_handle_t adopted) : pool_(pool), slot_{adopted} {}
  ~Event() override {
    if (isPooled()) pool_.giveBack(slot_);
  }

  bool isPooled() const { return slot_.timestamp != nullptr; }
  ze_event_handle_t handle() const { return slot_.handle; }
  void* native() override { return slot_.handle; }

  // Only the sole owner may call these, before the event is submitted.
  void reset();
  uint64_t* startTiming();

  bool reached() override { return reachedWithin(0); }
  void wait() override;
  uint64_t nanoseconds() override;
  bool reachedWithin(uint64_t nanoseconds);
  // Does not ask the driver.
  bool wasSeenReached() const { return reached_.load(std::memory_order_acquire); }

 private:
  EventPool& pool_;
  const EventPool::Slot slot_;
  std::atomic<bool> reached_ = false;
  bool timed_ = false;
  std::atomic<uint64_t> nanoseconds_ = 0;
};

}  // namespace chip::backend::level_zero
