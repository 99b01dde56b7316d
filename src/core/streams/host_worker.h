// The thread that runs one stream's host functions, so that a slow one holds up no other stream.
#pragma once

#include <condition_variable>

#include "core/streams/stream.h"

namespace chip::core {

// Its thread starts on demand, and ends when it has been idle for a while.
class HostWorker : public std::enable_shared_from_this<HostWorker> {
 public:
  struct Task {
    SyncPoint before;
    std::function<void()> work;
    std::unique_ptr<backend::Gate> gate;
    const Stream* stream;
    Ticket ticket;
  };

  void add(Task task);
  // No more tasks will come.
  void dismiss();

 private:
  void serve();
  bool awaitTask();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  bool isServing_ = false;
  bool isDismissed_ = false;
};

}  // namespace chip::core
