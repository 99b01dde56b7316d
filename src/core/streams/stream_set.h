// The streams of one device. Only those with work are listed, so idle ones cost nothing.
#pragma once

#include <vector>

#include "core/devices/device.h"
#include "core/streams/interop_streams.h"

namespace chip::core {

// Thread-safe. busyCount_ is busy_.size(), and unjoinedCount_ is the number of streams with
// isUnjoined_ set; they are atomic so that a caller can skip the lock when they are zero.
class StreamSet {
 public:
  explicit StreamSet(Device& device) : device_(device) {}

  Stream& null() { return madeOnce(null_, Stream::Kind::Null); }
  Stream* nullIfMade() const { return null_.stream; }
  // For the runtime's own copies. Nothing on it ever waits for the program's work.
  Stream& internal() { return madeOnce(internal_, Stream::Kind::NonBlocking); }

  // hipStreamPerThread. When a thread ends, its stream is reused by another once its work is done.
  Stream& ofThisThread();

  InteropStreams& interop() { return interop_; }

  std::vector<std::shared_ptr<Stream>> busy();
  bool hasBusyStreams() const { return busyCount_ != 0; }
  std::vector<SyncPoint> tails();
  void drain() { drainWhere(false); }
  // Waits for the null stream and the streams that it orders with.
  void drainBlocking() { drainWhere(true); }
  // Finds out, without waiting, which streams have finished.
  void poll();
  // Releases a destroyed stream once its work is done. It blocks only for an interop stream.
  void retire(std::shared_ptr<Stream> stream);
  // Holds the object until what has been submitted so far, on any stream, is done.
  void keepUntilDone(const std::shared_ptr<void>& object);

  // The program may be told that work in the null stream is done before it is, so long as no other
  // stream could see the difference. Their later submissions, and queries, then wait for it.
  // Whether all work is done, or taken for done.
  bool seemsIdle();
  // Takes the null stream's work for done if it ends with this ticket and no other stream has any.
  // If not, the caller must wait.
  bool tryToTakeForDone(Ticket ticket);
  // The end of that work. It has no marker once the work is known to be done.
  SyncPoint takenForDone();

  // Pending hipStreamWaitValue operations are cancelled when this changes.
  uint64_t valueWaitEpoch() const { return valueWaitEpoch_; }
  void cancelValueWaits() { ++valueWaitEpoch_; }

 private:
  friend class Stream;

  struct Lazy {
    std::atomic<Stream*> stream = nullptr;
    std::shared_ptr<Stream> owner;
  };

  Stream& madeOnce(Lazy& lazy, Stream::Kind kind);
  void takeBack(std::shared_ptr<Stream> stream);
  void drainWhere(bool blockingOnly);
  void delistIfIdle(Stream& stream);

  // For each of these the caller holds the stream's lock.
  void noteBusy(Stream& stream);
  void noteJoined(Stream& stream);
  void delist(Stream& stream);
  void joinBlockingStreams(backend::Queue& nullQueue);

  Device& device_;
  Lazy null_;
  Lazy internal_;
  InteropStreams interop_;
  std::atomic<size_t> busyCount_ = 0;
  std::atomic<size_t> unjoinedCount_ = 0;
  std::atomic<size_t> nextPollAt_ = 0;
  std::atomic<uint64_t> valueWaitEpoch_ = 0;
  std::atomic<Ticket> ticketTakenForDone_ = 0;

  std::mutex mutex_;  // taken after a stream's
  std::vector<std::shared_ptr<Stream>> busy_;
  std::deque<std::shared_ptr<Stream>> spare_;
  SyncPoint takenForDone_;
};

StreamSet& streamsOf(const Device& device);

}  // namespace chip::core
