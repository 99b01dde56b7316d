#include "backend/level_zero/queue.h"

#include <algorithm>

#include "backend/level_zero/host_fence.h"
#include "backend/level_zero/replay.h"
#include "backend/level_zero/transfers.h"

namespace chip::backend::level_zero {
namespace {

void resume(std::vector<ZeQueue*> queues);

class ZeGate final : public Gate {
 public:
  explicit ZeGate(std::shared_ptr<HostFence> fence) : fence_(std::move(fence)) {}
  ~ZeGate() override { open(); }
  void open() override { resume(fence_->open()); }

 private:
  std::shared_ptr<HostFence> fence_;
};

}  // namespace

class ZeQueue final : public Queue {
 public:
  ZeQueue(const DeviceContext& context, EventPool& events, const Placement& placement)
      : stream_(context, events, placement) {}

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
    static_cast<ZeRecording&>(recording).checkPointers();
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
    const auto fence = std::make_shared<HostFence>();
    auto gate = std::make_unique<ZeGate>(fence);
    stopAt(fence, [] {});
    return gate;
  }

  // An immediate list needs no flush.
  void flush() override {}

  // An event serves every API version, and can be waited for without the list.
  void finish() override {
    auto lock = lockUnlessFailed();
    if (backlog_.empty() && !stream_.used()) return;
    const std::shared_ptr<Marker> end = markLocked(false);
    lock.unlock();
    end->wait();
  }

  void* exposeNative() override {
    const auto lock = lockWhenCaughtUp();
    return stream_.exposeNative();
  }

  void waitUntilSubmitted() override { lockWhenCaughtUp(); }

  // Submits the backlog up to the first closed fence. Appends the queues that this unblocks to
  // `freed`.
  void submitBacklog(std::vector<ZeQueue*>& freed) {
    const std::lock_guard lock(mutex_);
    for (; !backlog_.empty(); backlog_.pop_front()) {
      const Step& step = backlog_.front();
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
    caughtUp_.notify_all();
  }

 private:
  struct Step {
    std::shared_ptr<HostFence> after;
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

  void stopAt(std::shared_ptr<HostFence> fence, std::function<void()> then) {
    auto lock = lockUnlessFailed();
    backlog_.push_back({std::move(fence), std::move(then)});
    // With a longer backlog, the queue is already waiting for an earlier fence, which will resume
    // it.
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

// Iterative, because a chain of queues that unblock one another can be arbitrarily long.
void resume(std::vector<ZeQueue*> queues) {
  while (!queues.empty()) {
    ZeQueue* queue = queues.back();
    queues.pop_back();
    queue->submitBacklog(queues);
  }
}

}  // namespace

std::unique_ptr<Queue> makeQueue(const DeviceContext& context, EventPool& events,
                                 const Placement& placement) {
  return std::make_unique<ZeQueue>(context, events, placement);
}

}  // namespace chip::backend::level_zero
