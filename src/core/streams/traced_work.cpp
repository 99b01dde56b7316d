#include "core/streams/traced_work.h"

#include <map>
#include <set>
#include <utility>

#include "core/base/thread_state.h"
#include "core/devices/failures.h"
#include "core/streams/stream_set.h"
#include "support/error.h"

namespace chip::core {

struct StreamTrack {
  uint32_t number;
  int64_t busyUntil = INT64_MIN;
};

struct DeviceSpan {
  TraceEvent event;
  int64_t submitted;
  SyncPoint start;
  SyncPoint end;
  int exceptionsAtStart = std::uncaught_exceptions();
  std::shared_ptr<Stream> stream;  // until it ends
  std::shared_ptr<StreamTrack> track;
};

namespace {

thread_local bool spanIsOpen = false;

class PendingSpans {
 public:
  void add(DeviceSpan span) {
    const std::shared_ptr<Stream> stream = std::move(span.stream);
    const std::lock_guard lock(mutex_);
    span.track = trackOf(stream);
    spans_.push_back(std::move(span));
    if (spans_.size() >= nextSweep_) sweep();
  }

  void collect() {
    const std::lock_guard lock(mutex_);
    sweep();
  }

 private:
  std::shared_ptr<StreamTrack> trackOf(const std::shared_ptr<Stream>& stream) {
    std::shared_ptr<StreamTrack>& track = tracks_[stream];
    if (track) return track;
    const Device& device = stream->device();
    const bool isNull = stream->kind() == Stream::Kind::Null;
    return track = std::make_shared<StreamTrack>(addTrack(
               {isNull ? "null stream" : concat("stream ", ++streamsSeen_),
                concat("device ", device.ordinal(), ": ", device.info().name), device.ordinal()}));
  }

  // Threads that share a stream can interleave their markers, but its work never overlaps.
  static void publish(DeviceSpan& span) try {
    TraceEvent& event = span.event;
    int64_t& busyUntil = span.track->busyUntil;
    event.track = span.track->number;
    event.start = std::max<int64_t>(busyUntil, span.start.marker->nanoseconds());
    busyUntil = std::max<int64_t>(event.start, span.end.marker->nanoseconds());
    event.duration = busyUntil - event.start;
    traceOnDevice(event, span.submitted);
  } catch (const Error& error) {
    log(LogLevel::Info, "the trace lacks ", span.event.name, ": ", error.what());
  }

  void sweep() {
    std::set<const StreamTrack*> stillBusy;
    std::vector<DeviceSpan> remaining;
    for (DeviceSpan& span : spans_) {
      if (!stillBusy.contains(span.track.get()) && span.end.reached() && span.start.reached()) {
        publish(span);
      } else {
        stillBusy.insert(span.track.get());
        remaining.push_back(std::move(span));
      }
    }
    spans_ = std::move(remaining);
    nextSweep_ = 2 * spans_.size() + 64;
    std::erase_if(tracks_, [](const auto& entry) { return entry.first.expired(); });
  }

  std::mutex mutex_;
  std::vector<DeviceSpan> spans_;
  size_t nextSweep_ = 0;
  std::map<std::weak_ptr<Stream>, std::shared_ptr<StreamTrack>, std::owner_less<>> tracks_;
  uint64_t streamsSeen_ = 0;
};

std::atomic<bool> anyWasTraced = false;

}  // namespace

void TracedWork::open(Stream& stream, const TraceEvent& event) {
  // A thread outside any API call is a helper in another thread's staged copy.
  if (spanIsOpen || thisThread().depth.calls == 0 ||
      &stream == &streamsOf(stream.device()).internal())
    return;
  const int64_t submitted = traceClock();
  span_ = new DeviceSpan{.event = event,
                         .submitted = submitted,
                         .start = stream.record(/*timed=*/true),
                         .stream = stream.shared_from_this()};
  spanIsOpen = anyWasTraced = true;
}

void TracedWork::end() noexcept try {
  const std::unique_ptr<DeviceSpan> span(span_);
  spanIsOpen = false;
  if (std::uncaught_exceptions() > span->exceptionsAtStart) return;
  const bool wasWaitedFor = span->stream->isKnownIdle();
  span->end = span->stream->record(/*timed=*/true);
  if (wasWaitedFor) span->end.wait();
  immortal<PendingSpans>().add(std::move(*span));
} catch (...) {
  reportException("tracing");
}

void collectTracedWork() {
  if (anyWasTraced) immortal<PendingSpans>().collect();
}

}  // namespace chip::core
