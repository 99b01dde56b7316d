// The commands of a queue that are held on the host, behind a gate or a marker that is itself held.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <vector>

#include "backend/queue.h"

namespace chip::backend {

class Backlog {
 public:
  using Lock = std::unique_lock<std::mutex>;
  using Command = std::function<void()>;
  using MarkerPtr = std::shared_ptr<Marker>;

  // Both give the lock under which commands reach the driver.
  Lock lockUnlessFailed() {
    Lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    return lock;
  }
  Lock lockWhenEmpty();

  // These three need the lock.
  bool empty() const { return steps_.empty(); }
  void hold(Command command) { steps_.push_back({.submit = std::move(command)}); }
  MarkerPtr holdMarker(std::function<MarkerPtr()> mark);

  std::unique_ptr<Gate> gate();
  // Returns false, and does nothing, unless holdMarker made the marker. Otherwise later commands
  // are held until it has been submitted, and `wait` has been given the driver's own.
  bool holdBehind(const MarkerPtr& marker, std::function<void(const MarkerPtr&)> wait);

 private:
  class Fence;
  class HeldMarker;
  class HostGate;

  struct Step {
    std::shared_ptr<Fence> after;
    Command submit;
    std::shared_ptr<HeldMarker> marker;  // that `submit` completes
  };

  static void resume(std::vector<Backlog*> backlogs);
  void stopAt(std::shared_ptr<Fence> fence, Command then);
  // Stops at the first closed fence. Appends the backlogs that this unblocks to `freed`.
  void submit(std::vector<Backlog*>& freed);

  std::mutex mutex_;
  std::deque<Step> steps_;
  std::condition_variable emptied_;
  // A held command was refused after its caller had returned. All that follows fails.
  std::exception_ptr failure_;
};

}  // namespace chip::backend
