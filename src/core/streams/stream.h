// A stream: a driver's queue, the null-stream rules, and a count of what was submitted.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "backend/backend.h"
#include "core/handles.h"

namespace chip::core {

class Device;
class HostWorker;
class Stream;

// Numbers a stream's submissions, from 1.
using Ticket = uint64_t;

// The moment when a submission is done. A lost device ends every wait, and gets a fault.
struct Point {
  std::shared_ptr<backend::Marker> marker;  // null if there is nothing to wait for
  Device* device = nullptr;
  std::weak_ptr<Stream> stream;
  Ticket ticket = 0;      // zero if it is not in a stream of ours
  bool isOnHost = false;  // no queue can wait for the marker

  bool reached() const;
  void wait() const;
};

// Thread-safe. Its device keeps it alive while it has work, so destroying it never waits.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  enum class Kind { Null, Blocking, NonBlocking };
  // HIP's range: lower numbers are more urgent.
  static constexpr int kGreatestPriority = -1;
  static constexpr int kLeastPriority = 1;

  // Makes a queue, unless it is given one.
  Stream(Device& device, Kind kind, int priority = 0,
         std::unique_ptr<backend::Queue> queue = nullptr);
  ~Stream();

  Device& device() const { return device_; }
  Kind kind() const { return kind_; }
  int priority() const { return priority_; }

  // Set by graphs/capture.cpp, and read by everything that submits.
  std::atomic<bool> isCapturing = false;
  // The latest submission that frees memory.
  std::atomic<Ticket> lastFree = 0;

  // Runs enqueue(backend::Queue&) as the next submission, ordered by the null-stream rules.
  template <class Enqueue>
  Ticket submit(Enqueue&& enqueue) {
    return submitErased(&enqueue, [](void* erased, backend::Queue& queue) {
      (*static_cast<Enqueue*>(erased))(queue);
    });
  }
  // A submission that only takes its place in the order.
  Ticket takeTicket() {
    return submit([](backend::Queue&) {});
  }
  Point record(bool timed);
  // The same without the point's reference to this stream, for a caller that has one already.
  Point mark(bool timed);
  // The point may be on any device.
  void waitFor(const Point& point);
  // The last point in another stream of this device that it waited for, without its marker.
  Point lastAwaited();
  // Runs the task on a thread of this stream's own, and holds later work back until it returns.
  // It runs even if the device has failed.
  void runOnHost(std::function<void()> task);
  // Holds the object until what has been submitted so far is done.
  void keepUntilDone(std::shared_ptr<void> object);

  // Gives the driver's queue, to which the program may add commands of its own from then on.
  void* lend();

  // The end of what has been submitted so far.
  Point tail();
  Ticket lastTicket() const { return submitted_; }
  bool isKnownDone(Ticket ticket) const { return completed_ >= ticket; }
  bool isKnownIdle() const { return isKnownDone(submitted_); }
  // Asks the driver without waiting, so it may say no a little longer than need be.
  bool poll(Ticket ticket);
  // As hipStreamQuery.
  bool query();

  // Waits for this stream's own work.
  void drain();
  // Waits for everything that the next submission would wait for.
  void catchUp();
  // As hipStreamSynchronize.
  void synchronize();

 private:
  friend struct Point;
  friend class LentStreams;
  friend class StreamSet;

  Ticket submitErased(void* enqueue, void (*call)(void*, backend::Queue&));
  // The same, without regard to lent streams.
  Ticket submitAlone(void* enqueue, void (*call)(void*, backend::Queue&));
  // Gives what the submission must wait for in the null stream.
  Point announceSubmission(std::unique_lock<std::mutex>& lock);
  void noteSubmission();
  Point tailWhileLocked();
  void complete(Ticket ticket);
  // A patient one gives a new marker as long as it ever may need.
  bool queryOwnWork(bool isPatient = false);
  void refuseToWaitForOwnHostFunction(Ticket ticket) const;

  Device& device_;
  const Kind kind_;
  const int priority_;
  const std::unique_ptr<backend::Queue> queue_;

  std::atomic<Ticket> submitted_ = 0;
  std::atomic<Ticket> completed_ = 0;            // as far as the host has seen
  std::atomic<Ticket> announced_ = 0;            // by the null stream, as it starts to submit
  std::atomic<uint64_t> onlySubmitter_ = 0;      // a thread's number, if there is just one
  std::atomic<int64_t> lastSubmissionTime_ = 0;  // that has no marker
  std::atomic<bool> keepsObjects_ = false;

  // Guards the queue's submissions and what follows. The null stream's is taken before others'.
  std::mutex mutex_;
  Ticket nullTicketSeen_ = 0;
  std::shared_ptr<backend::Marker> latestMarker_;
  Ticket latestMarked_ = 0;
  Point lastAwaited_;
  Point probe_;  // the marker that poll() is watching
  std::deque<std::pair<Ticket, std::shared_ptr<void>>> kept_;
  std::shared_ptr<HostWorker> worker_;
  bool isListed_ = false;    // among the device's busy streams
  bool isUnjoined_ = false;  // it has work that the null stream does not yet wait for
  size_t listIndex_ = 0;     // guarded by the StreamSet
};

using StreamHandles = Handles<Stream, hipStream_t, hipErrorInvalidHandle>;

// Also takes the null stream, hipStreamLegacy and hipStreamPerThread, of the current device.
std::shared_ptr<Stream> findStream(hipStream_t handle);

}  // namespace chip::core
