#include "backend/opencl/cpu/progress_watch.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "support/log.h"

namespace chip::backend::opencl::cpu {

class ProgressWatch {
 public:
  static ProgressWatch& get() {
    static auto* const watch = new ProgressWatch;
    return *watch;
  }

  void add(QueueProgress& queue) {
    const std::lock_guard lock(mutex_);
    queues_.insert(&queue);
  }

  void remove(QueueProgress& queue) {
    const std::lock_guard lock(mutex_);
    queues_.erase(&queue);
  }

  void prepare(const Context& context) {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<ThreadPool>& pool = pools_[context.device().platform.id];
    if (!pool) pool = std::make_unique<ThreadPool>(context);
  }

  bool isAwake() const { return isAwake_; }

  bool watchesQueueOtherThan(cl_command_queue own) {
    const std::lock_guard lock(mutex_);
    return !isClosed_ && std::ranges::any_of(queues_, [&](const QueueProgress* queue) {
      return queue->queue_ != own && queue->watchedUntil_ > queue->done_;
    });
  }

  void wake() {
    if (isAwake_) return;
    const std::lock_guard lock(mutex_);
    isAwake_ = true;
    woken_.notify_one();
    if (process_ != 0) return;
    process_ = getpid();
    std::thread(&ProgressWatch::serve, this).detach();
    std::atexit([] { get().close(); });
  }

 private:
  static constexpr std::chrono::milliseconds kTick{4};

  // Drivers unload at exit. A forked child has no watch, and may have its lock held for ever.
  void close() {
    if (getpid() != process_) return;
    const std::lock_guard lock(mutex_);
    isClosed_ = true;
    for (const auto& [platform, pool] : pools_) pool->resumeKernels();
  }

  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      woken_.wait(lock, [&] { return isAwake_.load(); });
      woken_.wait_for(lock, kTick);
      if (isClosed_) return;
      try {
        tick();
      } catch (const std::exception& error) {
        log(LogLevel::Info, "cannot watch the CPU's queues: ", error.what());
      }
    }
  }

  void tick() {
    const bool isStopping = KernelFaults::areStoppingKernels();
    if (!isStopping && !watchesAnyQueue()) {
      sleepUnlessNeeded();
      for (const auto& [platform, pool] : pools_) pool->shrink();
      return;
    }
    size_t busyQueues = 0;
    for (QueueProgress* queue : queues_) busyQueues += isBusy(*queue);
    if (isStopping) busyQueues > 0 ? interruptKernels(nullptr) : sleepUnlessNeeded();
    for (const auto& [platform, pool] : pools_)
      busyQueues > 1 && !isStopping ? pool->keepThreadFree() : pool->resumeKernels();
  }

  // A launch either sees the store, or is seen by the check after it.
  void sleepUnlessNeeded() {
    isAwake_ = false;
    if (watchesAnyQueue()) isAwake_ = true;
  }

  bool watchesAnyQueue() const {
    return std::ranges::any_of(
        queues_, [](const QueueProgress* queue) { return queue->watchedUntil_ > queue->done_; });
  }

  static bool isBusy(QueueProgress& queue) {
    const Api& api = queue.context_.api();
    if (queue.marker_ && hasEnded(api, queue.marker_.get())) {
      queue.marker_.reset();
      if (queue.marked_ > queue.done_) queue.done_ = queue.marked_;
    }
    const uint64_t submitted = queue.submitted_;
    if (queue.done_ >= submitted) return false;
    if (queue.marker_) return true;
    cl_event marker = nullptr;
    check(api.clEnqueueMarkerWithWaitList(queue.queue_, 0, nullptr, &marker),
          "clEnqueueMarkerWithWaitList");
    queue.marker_ = {marker, api.clReleaseEvent};
    queue.marked_ = submitted;
    return true;
  }

  std::atomic<bool> isAwake_ = false;
  std::mutex mutex_;
  std::condition_variable woken_;
  pid_t process_ = 0;  // once the thread has started
  bool isClosed_ = false;
  std::set<QueueProgress*> queues_;
  std::map<cl_platform_id, std::unique_ptr<ThreadPool>> pools_;
};

QueueProgress::QueueProgress(const Context& context, const std::atomic<cl_command_queue>& queue)
    : context_(context), queue_(queue) {
  if (context.device().runsKernelsInProcess()) ProgressWatch::get().add(*this);
}

QueueProgress::~QueueProgress() {
  if (context_.device().runsKernelsInProcess()) ProgressWatch::get().remove(*this);
}

void QueueProgress::noteKernelThatMayWait() {
  noteSubmission();
  watchedUntil_ = submitted_.load();
  ProgressWatch::get().wake();
}

void prepareToWatch(const Context& context) {
  if (context.device().runsKernelsInProcess()) ProgressWatch::get().prepare(context);
}

bool pollWhileOthersMayWait(const Context& context, cl_event event) {
  ProgressWatch& watch = ProgressWatch::get();
  if (!context.device().quirks.waitersRunKernels || !watch.isAwake()) return false;
  const Api& api = context.api();
  auto* own = queryValue<cl_command_queue>(api.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE);
  while (watch.watchesQueueOtherThan(own)) {
    const auto status =
        queryValue<cl_int>(api.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status <= CL_COMPLETE) return status == CL_COMPLETE;
    std::this_thread::sleep_for(std::chrono::microseconds(20));
  }
  return false;
}

bool pollWhileOthersMayWait(const Context& context, cl_command_queue queue) {
  ProgressWatch& watch = ProgressWatch::get();
  if (!context.device().quirks.waitersRunKernels || !watch.isAwake() ||
      !watch.watchesQueueOtherThan(queue))
    return false;
  cl_event end = nullptr;
  check(context.api().clEnqueueMarkerWithWaitList(queue, 0, nullptr, &end),
        "clEnqueueMarkerWithWaitList");
  const Owned<cl_event> owned(end, context.api().clReleaseEvent);
  return pollWhileOthersMayWait(context, end);
}

void watchAllQueues() { ProgressWatch::get().wake(); }

}  // namespace chip::backend::opencl::cpu
