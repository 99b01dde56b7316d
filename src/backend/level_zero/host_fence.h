// Host-side dependencies of a queue: a gate, or a marker that is itself behind a gate.
#pragma once

#include <condition_variable>
#include <exception>
#include <utility>

#include "backend/level_zero/events.h"

namespace chip::backend::level_zero {

class ZeQueue;

// A one-shot fence on the host. A queue keeps its commands in a backlog until the fence opens.
class HostFence {
 public:
  // If it is closed, the queue is resumed when it opens.
  bool isOpenElseResume(ZeQueue* queue) {
    const std::lock_guard lock(mutex_);
    if (!open_) stopped_.push_back(queue);
    return open_;
  }

  bool isOpen() {
    const std::lock_guard lock(mutex_);
    return open_;
  }

  void waitUntilOpen() {
    std::unique_lock lock(mutex_);
    opened_.wait(lock, [&] { return open_; });
  }

  // Gives the queues that the caller must resume.
  std::vector<ZeQueue*> open() {
    const std::lock_guard lock(mutex_);
    open_ = true;
    opened_.notify_all();
    return std::exchange(stopped_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable opened_;
  bool open_ = false;
  std::vector<ZeQueue*> stopped_;
};

// A marker that is still in a queue's backlog. Its fence opens once it has been submitted, or has
// failed to be.
struct HeldMarker final : Marker, HostFence {
  bool reached() override { return isOpen() && submitted()->reached(); }
  void wait() override { submitted()->wait(); }
  uint64_t nanoseconds() override { return submitted()->nanoseconds(); }
  void* native() override { return submitted()->native(); }

  const std::shared_ptr<Event>& submitted() {
    waitUntilOpen();
    if (failure) std::rethrow_exception(failure);
    return event;
  }

  std::shared_ptr<Event> event;
  std::exception_ptr failure;
};

}  // namespace chip::backend::level_zero
