#include "backend/backlog.h"

#include <algorithm>
#include <utility>

namespace chip::backend {

// It opens once.
class Backlog::Fence {
 public:
  // If it is closed, the backlog is resumed when it opens.
  bool isOpenElseResume(Backlog* backlog) {
    const std::lock_guard lock(mutex_);
    if (!open_) stopped_.push_back(backlog);
    return open_;
  }

  bool isOpen() {
    const std::lock_guard lock(mutex_);
    return open_;
  }

  void waitUntilOpen() {
    std::unique_lock lock(mutex_);
    opened_.wait(lock, [&] { return open_; });
  }

  // Gives the backlogs that the caller must resume.
  std::vector<Backlog*> open() {
    const std::lock_guard lock(mutex_);
    open_ = true;
    opened_.notify_all();
    return std::exchange(stopped_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable opened_;
  bool open_ = false;
  std::vector<Backlog*> stopped_;
};

// Its fence opens once it has been submitted, or has failed to be.
class Backlog::HeldMarker final : public Marker, public Fence {
 public:
  bool reached() override { return isOpen() && submitted()->reached(); }
  void wait() override { submitted()->wait(); }
  uint64_t nanoseconds() override { return submitted()->nanoseconds(); }
  void* native() override { return submitted()->native(); }

  const MarkerPtr& submitted() {
    waitUntilOpen();
    if (failure) std::rethrow_exception(failure);
    return ofDriver;
  }

  MarkerPtr ofDriver;
  std::exception_ptr failure;
};

class Backlog::HostGate final : public Gate {
 public:
  ~HostGate() override { open(); }
  void open() override { resume(fence->open()); }

  const std::shared_ptr<Fence> fence = std::make_shared<Fence>();
};

Backlog::Lock Backlog::lockWhenEmpty() {
  Lock lock(mutex_);
  emptied_.wait(lock, [&] { return steps_.empty(); });
  return lock;
}

Backlog::MarkerPtr Backlog::holdMarker(std::function<MarkerPtr()> mark) {
  auto held = std::make_shared<HeldMarker>();
  steps_.push_back(
      {.submit = [held, mark = std::move(mark)] { held->ofDriver = mark(); }, .marker = held});
  return held;
}

std::unique_ptr<Gate> Backlog::gate() {
  auto gate = std::make_unique<HostGate>();
  stopAt(gate->fence, [] {});
  return gate;
}

bool Backlog::holdBehind(const MarkerPtr& marker, std::function<void(const MarkerPtr&)> wait) {
  const auto held = std::dynamic_pointer_cast<HeldMarker>(marker);
  if (held) stopAt(held, [held, wait = std::move(wait)] { wait(held->submitted()); });
  return held != nullptr;
}

// Iterative, because a chain of backlogs that unblock one another can be arbitrarily long.
void Backlog::resume(std::vector<Backlog*> backlogs) {
  while (!backlogs.empty()) {
    Backlog* backlog = backlogs.back();
    backlogs.pop_back();
    backlog->submit(backlogs);
  }
}

void Backlog::stopAt(std::shared_ptr<Fence> fence, Command then) {
  Lock lock = lockUnlessFailed();
  steps_.push_back({std::move(fence), std::move(then)});
  // A longer backlog is already waiting for an earlier fence, which will resume it.
  if (steps_.size() > 1) return;
  lock.unlock();
  resume({this});
}

void Backlog::submit(std::vector<Backlog*>& freed) {
  const std::lock_guard lock(mutex_);
  for (; !steps_.empty(); steps_.pop_front()) {
    const Step& step = steps_.front();
    if (step.after && !step.after->isOpenElseResume(this)) return;
    try {
      if (!failure_) step.submit();
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (!step.marker) continue;
    step.marker->failure = failure_;
    std::ranges::copy(step.marker->open(), std::back_inserter(freed));
  }
  emptied_.notify_all();
}

}  // namespace chip::backend
