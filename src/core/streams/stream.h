// A stream: a driver's queue, the null-stream ordering rules, and a count of its submissions.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "backend/backend.h"
#include "code/block_counters.h"
#include "core/base/handles.h"

namespace chip::core {

class Device;
class HostWorker;
class Stream;
class StreamSet;

// The sequence number of a submission in its stream, from 1.
using Ticket = uint64_t;

// The completion of one submission. If the device is lost, waits end and the device gets a fault.
struct SyncPoint {
  std::shared_ptr<backend::Marker> marker;  // null if there is nothing to wait for
  Device* device = nullptr;
  std::weak_ptr<Stream> stream;
  Ticket ticket = 0;      // zero if it is not in a stream of ours
  bool isOnHost = false;  // only the host can wait for the marker

  bool reached() const;
  void wait() const;
};

// Thread-safe. Its StreamSet keeps it alive while it has work, so destroying it never waits.
//
// Invariants:
// - completed_ <= submitted_, and both only grow. submitted_ is written under mutex_, after the
//   commands are in the queue. Any thread may raise completed_, once it has seen the work finish.
// - A stream with completed_ < submitted_ is in its StreamSet's busy list.
// - On the null stream, announced_ is submitted_ + 1 during a submission, and otherwise submitted_.
//   A blocking stream compares it with nullTicketSeen_ to learn, without the null stream's lock,
//   whether it must wait.
// - keepsObjects_ is true whenever kept_ is not empty. It is set before completed_ is read, and
//   complete() reads it after writing completed_, so one of the two releases the object.
// - latestMarker_ follows all submissions up to latestMarked_.
// - onlySubmitter_ and lastSubmissionTime_ only choose between ways to wait or poll.
//
// Lock order: the null stream's mutex_, another stream's, the StreamSet's.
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
    const bool hasInterop = accountForInterop();
    const Ticket ticket = submitToQueue(enqueue);
    if (hasInterop) orderInteropAfter();
    return ticket;
  }
  // An empty submission, which still obeys the null-stream rules.
  Ticket takeTicket() {
    return submit([](backend::Queue&) {});
  }
  SyncPoint record(bool timed);
  // As record(), but leaves SyncPoint::stream empty, which saves a reference count.
  SyncPoint mark(bool timed) {
    SyncPoint point{.device = &device_};
    point.ticket = submit([&](backend::Queue& queue) __attribute__((always_inline)) {
      point.marker = queue.mark(timed);
      // A timed one is rarely wanted again, and sharing it costs two more reference counts.
      if (timed) return;
      latestMarker_ = point.marker;
      latestMarked_ = submitted_ + 1;
    });
    return point;
  }
  // The point may be on any device.
  void waitFor(const SyncPoint& point);
  // The last point in another stream of this device that it waited for, without its marker.
  SyncPoint lastAwaited();
  // Runs the task on a thread of this stream's own, and holds later work back until it returns.
  // It runs even if the device has failed.
  void runOnHost(std::function<void()> task);
  // Holds the object until what has been submitted so far is done.
  void keepUntilDone(std::shared_ptr<void> object);

  // For the launches of this stream.
  code::BlockCounters& blockCounters();

  // Gives the driver's queue, to which the program may add commands of its own from then on.
  void* exposeNative();

  // The end of what has been submitted so far.
  SyncPoint tail();
  Ticket lastTicket() const { return submitted_; }
  bool isKnownDone(Ticket ticket) const { return completed_ >= ticket; }
  bool isKnownIdle() const { return isKnownDone(submitted_); }
  // Whether the ticket is done, without blocking. It may say no for a while after it is.
  bool poll(Ticket ticket);
  // As hipStreamQuery.
  bool query();

  // Waits for this stream's own work.
  void drain();
  // Waits for everything that the next submission would wait for.
  void drainWithDependencies();
  // As hipStreamSynchronize.
  void synchronize();

 private:
  friend struct SyncPoint;
  friend class InteropStreams;
  friend class StreamSet;

  // The same, without ordering against the program's own commands in interop streams. Inlined for
  // the reason given in api/call.h.
  template <class Enqueue>
  [[gnu::always_inline]] Ticket submitToQueue(Enqueue&& enqueue) {
    const std::unique_lock lock = beginSubmission();
    try {
      enqueue(*queue_);
      queue_->flush();
    } catch (...) {
      abandonSubmission();
    }
    return noteSubmission();
  }
  // Returns whether the device has interop streams.
  bool accountForInterop();
  void orderInteropAfter();
  // Takes the lock, and enqueues the waits of the null-stream rules.
  std::unique_lock<SpinLock> beginSubmission();
  // Passes on the exception being handled.
  [[noreturn]] void abandonSubmission();
  // Gives what the submission must wait for in the null stream.
  SyncPoint announceSubmission(std::unique_lock<SpinLock>& lock);
  Ticket noteSubmission();
  SyncPoint tailWhileLocked();
  void complete(Ticket ticket);
  // Whether this stream's own work is done. A newly added marker is polled for a grace period,
  // which is normally proportional to the age of the work; `usesLongestGrace` gives it the maximum.
  bool queryOwnWork(bool usesLongestGrace = false);
  bool isOnlyUsedByThisThread() const;
  // The first step of a wait.
  void awaitHostFunctions(Ticket ticket);

  Device& device_;
  StreamSet& set_;
  const Kind kind_;
  const int priority_;
  const std::unique_ptr<backend::Queue> queue_;

  std::atomic<Ticket> submitted_ = 0;
  std::atomic<Ticket> completed_ = 0;            // as far as the host has seen
  std::atomic<Ticket> announced_ = 0;            // by the null stream, as it starts to submit
  std::atomic<uint64_t> onlySubmitter_ = 0;      // see noteSubmission()
  std::atomic<int64_t> lastSubmissionTime_ = 0;  // of work with no marker after it
  std::atomic<bool> keepsObjects_ = false;
  std::atomic<bool> hasWorker_ = false;

  // Guards the queue's submissions and what follows. The null stream's is taken before others'.
  SpinLock mutex_;
  Ticket nullTicketSeen_ = 0;
  std::shared_ptr<backend::Marker> latestMarker_;
  Ticket latestMarked_ = 0;
  SyncPoint lastAwaited_;
  SyncPoint probe_;  // the marker that poll() is watching
  std::deque<std::pair<Ticket, std::shared_ptr<void>>> kept_;
  std::shared_ptr<HostWorker> worker_;
  bool isListed_ = false;    // among the device's busy streams
  bool isUnjoined_ = false;  // it has work that the null stream does not yet wait for
  size_t listIndex_ = 0;     // guarded by the StreamSet
  std::unique_ptr<code::BlockCounters> blockCounters_;  // which kernels change without the lock
  uint64_t counterGeneration_ = 0;
};

using StreamHandles = Handles<Stream, hipStream_t, hipErrorInvalidHandle>;

// Also takes the null stream, hipStreamLegacy and hipStreamPerThread, of the current device.
std::shared_ptr<Stream> findStream(hipStream_t handle);

}  // namespace chip::core
