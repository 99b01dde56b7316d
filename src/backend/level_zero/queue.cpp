#include "backend/level_zero/queue.h"

#include <algorithm>

#include "backend/level_zero/latch.h"
#include "backend/level_zero/replay.h"
#include "backend/level_zero/transfers.h"

namespace chip::backend::level_zero {
namespace {

void resume(std::vector<ZeQueue*> queues);

class ZeGate final : public Gate {
 public:
  explicit ZeGate(std::shared_ptr<Latch> latch) : latch_(std::move(latch)) {}
  ~ZeGate() override { open(); }
  void open() override { resume(latch_->open()); }

 private:
  std::shared_ptr<Latch> latch_;
};

}  // namespace

class ZeQueue final : public Queue {
 public:
  ZeQueue(const Site& site, EventPool& events, const Placement& placement)
      : stream_(site, events, placement) {}

  ~ZeQueue() override { lockWhenCaughtUp(); }

  void launch(Kernel& anyKernel, const Launch& launch) override {
    auto& kernel = static_cast<ZeKernel&>(anyKernel);
    kernel.checkFits(launch);
    const auto lock = lockUnlessFailed();
    if (backlog_.empty()) return kernel.append(stream_, launch);
    const auto saved = std::make_shared<SavedLaunch>(kernel, launch);
    backlog_.push_back({.submit = [=, this] { saved->appendTo(stream_); }});
  }

  void replay(Recording& recording) override {
    submit([this, launches = static_cast<ZeRecording&>(recording).launches] {
      replayer_.replay(launches);
    });
  }

  void copy(void* to, const void* from, size_t bytes) override {
    submit([=, this] { appendCopy(stream_, to, from, bytes); });
  }

  void copyStrided(const Strided& to, const Strided& from, const Extent& extent) override {
    submit([=, this] { appendStridedCopy(stream_, to, from, extent); });
  }

  void fill(void* to, std::span<const std::byte> pattern, size_t bytes) override {
    std::array<std::byte, 8> kept{};
    std::ranges::copy(pattern, kept.begin());
    submit([=, this, size = pattern.size()] {
      appendFill(stream_, to, std::span(kept).first(size), bytes);
    });
  }

  std::shared_ptr<Marker> mark(bool timed) override {
    const auto lock = lockUnlessFailed();
    return markLocked(timed);
  }

  void waitFor(const std::shared_ptr<Marker>& marker) override {
    if (const auto held = std::dynamic_pointer_cast<HeldMarker>(marker)) {
      stopAt(held, [=, this] { stream_.waitFor(held->submitted()); });
    } else {
      submit([=, this] { stream_.waitFor(std::static_pointer_cast<Event>(marker)); });
    }
  }

  std::unique_ptr<Gate> gate() override {
    const auto latch = std::make_shared<Latch>();
    auto gate = std::make_unique<ZeGate>(latch);
    stopAt(latch, [] {});
    return gate;
  }

  // An immediate list starts its commands unasked.
  void flush() override {}

  // An event serves every API version, and can be waited for without the list.
  void finish() override {
    auto lock = lockUnlessFailed();
    if (backlog_.empty() && !stream_.used()) return;
    const std::shared_ptr<Marker> end = markLocked(false);
    lock.unlock();
    end->wait();
  }

  void* lend() override {
    const auto lock = lockWhenCaughtUp();
    return stream_.lend();
  }

  void handOver() override { lockWhenCaughtUp(); }

  // Submits the backlog up to the first closed latch, and adds the queues that this sets free.
  void catchUp(std::vector<ZeQueue*>& freed) {
    const std::lock_guard lock(mutex_);
    for (; !backlog_.empty(); backlog_.pop_front()) {
      const Step& step = backlog_.front();
      if (step.after && !step.after->admits(this)) return;
      try {
        if (!failure_) step.submit();
      } catch (...) {
        failure_ = std::current_exception();
      }
      if (!step.marker) continue;
      step.marker->failure = failure_;
      std::ranges::copy(step.marker->open(), std::back_inserter(freed));
    }
    caughtUp_.notify_all();
  }

 private:
  struct Step {
    std::shared_ptr<Latch> after;
    std::function<void()> submit;
    std::shared_ptr<HeldMarker> marker;  // that `submit` gives an event
  };

  std::unique_lock<std::mutex> lockUnlessFailed() {
    std::unique_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    return lock;
  }

  std::unique_lock<std::mutex> lockWhenCaughtUp() {
    std::unique_lock lock(mutex_);
    caughtUp_.wait(lock, [&] { return backlog_.empty(); });
    return lock;
  }

  void submit(const auto& command) {
    const auto lock = lockUnlessFailed();
    if (backlog_.empty()) return command();
    backlog_.push_back({.submit = command});
  }

  std::shared_ptr<Marker> markLocked(bool timed) {
    if (backlog_.empty()) return stream_.mark(timed);
    auto held = std::make_shared<HeldMarker>();
    backlog_.push_back(
        {.submit = [=, this] { held->event = stream_.mark(timed); }, .marker = held});
    return held;
  }

  void stopAt(std::shared_ptr<Latch> latch, std::function<void()> then) {
    auto lock = lockUnlessFailed();
    backlog_.push_back({std::move(latch), std::move(then)});
    // Otherwise the queue has already stopped at an earlier latch, which will resume it.
    if (backlog_.size() > 1) return;
    lock.unlock();
    resume({this});
  }

  std::mutex mutex_;
  CommandStream stream_;
  Replayer replayer_{stream_};
  std::deque<Step> backlog_;
  std::condition_variable caughtUp_;
  // A command of the backlog was refused after its caller had returned. All that follows fails.
  std::exception_ptr failure_;
};

namespace {

// A loop and not recursion: queues may free one another any number of times.
void resume(std::vector<ZeQueue*> queues) {
  while (!queues.empty()) {
    ZeQueue* queue = queues.back();
    queues.pop_back();
    queue->catchUp(queues);
  }
}

}  // namespace

std::unique_ptr<Queue> makeQueue(const Site& site, EventPool& events, const Placement& placement) {
  return std::make_unique<ZeQueue>(site, events, placement);
}

}  // namespace chip::backend::level_zero
