// An event: the point where it was last recorded. Recording it again does not affect earlier waits.
#pragma once

#include <vector>

#include "core/streams/stream.h"

namespace chip::core {

class SharedEvent;

// Thread-safe.
class Event {
 public:
  // The capture that it was recorded in, and that stream's last nodes at the time.
  struct Captured {
    uint64_t capture = 0;
    std::vector<hipGraphNode_t> nodes;
  };

  Event(Device& device, unsigned flags) : device_(device), flags_(flags) {}
  Event(Device& device, std::shared_ptr<SharedEvent> shared)
      : device_(device), flags_(hipEventDisableTiming), shared_(std::move(shared)) {}
  // As if it had been recorded there.
  explicit Event(SyncPoint point)
      : device_(*point.device), flags_(hipEventDisableTiming), point_(std::move(point)) {}

  Device& device() const { return device_; }
  // Null unless other processes can record it and wait for it too.
  const std::shared_ptr<SharedEvent>& shared() const { return shared_; }

  void record(Stream& stream);
  void recordInCapture(Captured captured);
  // Has no marker if the event was never recorded, or last recorded in a capture.
  SyncPoint point() const;
  Captured captured() const;

  bool query() const;
  void synchronize() const;
  float millisecondsSince(const Event& start) const;

 private:
  bool isTimed() const { return !(flags_ & hipEventDisableTiming); }

  Device& device_;
  const unsigned flags_;
  const std::shared_ptr<SharedEvent> shared_;
  mutable SpinLock mutex_;
  SyncPoint point_;
  const Stream* lastStream_ = nullptr;  // never dereferenced; saves a reference count
  Captured captured_;
};

using EventHandles = Handles<Event, hipEvent_t, hipErrorInvalidHandle>;

// Records with no reference counts, if the event is valid and the stream is a created one that is
// not capturing. Otherwise does nothing, and returns false.
bool tryToRecordQuickly(hipEvent_t event, hipStream_t stream);

}  // namespace chip::core
