// The streams whose native queues the program also submits to, through the driver. Tickets cannot
// count that external work, so such a stream gets an empty submission before anything that must be
// ordered after it.
#pragma once

#include <vector>

#include "core/streams/stream.h"

namespace chip::core {

// Thread-safe. Callers hold no stream's lock.
class InteropStreams {
 public:
  bool isEmpty() const { return count_.load(std::memory_order_acquire) == 0; }

  void add(Stream& stream);
  // Returns whether it was listed. Accounts for its external work one last time.
  bool remove(Stream& stream);

  // Gives a new ticket to each interop stream that is ordered with `stream`, or to all if that is
  // null. Returns whether there were any.
  bool accountForExternalWork(const Stream* stream = nullptr) {
    return !isEmpty() && !touch(stream).empty();
  }
  // Makes the program's later commands in those queues follow the work now in `stream`.
  void orderAfter(const Stream& stream);

 private:
  std::vector<std::shared_ptr<Stream>> touch(const Stream* stream);

  std::atomic<size_t> count_ = 0;
  std::mutex mutex_;
  std::vector<std::weak_ptr<Stream>> streams_;
};

}  // namespace chip::core
