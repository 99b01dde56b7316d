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
  // Sleeps until the tasks up to that ticket have run, or never will.
  void waitFor(Ticket ticket);
  // No more tasks will come.
  void dismiss();

 private:
  void serve();
  bool awaitTask();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  std::condition_variable progressed_;
  std::deque<Ticket> unfinished_;  // of those, and of the one that is running
  bool isServing_ = false;
  bool isDismissed_ = false;
  bool hasStopped_ = false;  // as the process is exiting
};

}  // namespace chip::core
