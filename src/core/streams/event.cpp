#include "core/streams/event.h"

#include <utility>

#include "core/devices/device.h"
#include "core/streams/shared_event.h"

namespace chip::core {

void Event::record(Stream& stream) {
  require(&stream.device() == &device_, hipErrorInvalidHandle);
  if (shared_) shared_->record(stream);
  SyncPoint point = shared_ ? SyncPoint{} : stream.mark(isTimed());
  const std::lock_guard lock(mutex_);
  // The old marker's destructor may call the driver, so it runs after the unlock.
  point_.marker.swap(point.marker);
  point_.device = point.device;
  point_.ticket = point.ticket;
  if (std::exchange(lastStream_, &stream) != &stream || point_.stream.expired())
    point_.stream = stream.weak_from_this();
  if (captured_.capture) captured_ = {};
}

// Flattened for the reason given in api/call.h.
[[gnu::flatten]] bool tryToRecordQuickly(hipEvent_t event, hipStream_t stream) {
  if (!stream || stream == hipStreamLegacy || stream == hipStreamPerThread) return false;
  return StreamHandles::use(stream, [&](Stream& target) {
    return !target.isCapturing && EventHandles::use(event, [&](Event& recorded) {
      recorded.record(target);
      return true;
    });
  });
}

void Event::recordInCapture(Captured captured) {
  SyncPoint old;  // destroyed after the unlock, as that may call the driver
  const std::lock_guard lock(mutex_);
  std::swap(point_, old);
  captured_ = std::move(captured);
}

SyncPoint Event::point() const {
  const std::lock_guard lock(mutex_);
  return shared_ && !captured_.capture ? shared_->latest(device_) : point_;
}

Event::Captured Event::captured() const {
  const std::lock_guard lock(mutex_);
  return captured_;
}

bool Event::query() const {
  if (!point().reached()) return false;
  device_.concludeWait();
  return true;
}

void Event::synchronize() const {
  point().wait();
  device_.concludeWait();
}

float Event::millisecondsSince(const Event& start) const {
  const SyncPoint from = start.point();
  const SyncPoint to = point();
  require(isTimed() && start.isTimed() && from.marker && to.marker && from.device == to.device,
          hipErrorInvalidHandle);
  require(from.reached() && to.reached(), hipErrorNotReady);
  device_.requireHealthy();
  const auto nanoseconds =
      static_cast<int64_t>(to.marker->nanoseconds() - from.marker->nanoseconds());
  return static_cast<float>(nanoseconds * 1e-6);
}

}  // namespace chip::core
