// The streams whose queues the program also submits to, through the driver. Tickets cannot count
// that work, so such a stream takes a new one wherever it would matter.
#pragma once

#include <vector>

#include "core/streams/stream.h"

namespace chip::core {

// Thread-safe. Callers hold no stream's lock.
class LentStreams {
 public:
  bool isEmpty() const { return count_.load(std::memory_order_acquire) == 0; }

  void add(Stream& stream);
  // Returns whether it was lent, and takes in its work for the last time.
  bool remove(Stream& stream);

  // Counts what the program may have added to the queues that a stream orders with, or with none
  // to all of them. Returns whether there are any.
  bool takeInWork(const Stream* stream = nullptr) { return !isEmpty() && !touch(stream).empty(); }
  // What the program adds to those queues from now on follows what the stream has.
  void orderAfter(const Stream& stream);

 private:
  std::vector<std::shared_ptr<Stream>> touch(const Stream* stream);

  std::atomic<size_t> count_ = 0;
  std::mutex mutex_;
  std::vector<std::weak_ptr<Stream>> streams_;
};

}  // namespace chip::core
