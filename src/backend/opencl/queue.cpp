#include "backend/opencl/queue.h"

#include "backend/host_gated_queue.h"
#include "backend/opencl/cpu/progress_watch.h"
#include "support/log.h"

namespace chip::backend::opencl {
namespace {

const cl_event& eventOf(const std::shared_ptr<Marker>& marker) {
  return static_cast<EventMarker&>(*marker).event();
}

class OpenClQueue final : public Queue {
 public:
  OpenClQueue(const Context& context, Memory& memory, Transfers& transfers, const Markers& markers,
              Priority priority, Owned<cl_command_queue> queue)
      : context_(context),
        memory_(memory),
        transfers_(transfers),
        markers_(markers),
        priority_(priority),
        plain_(std::move(queue)) {}
  ~OpenClQueue() override {
    try {
      if (awaitQueue() == CL_SUCCESS && !isExposed_ && priority_ == Priority::Normal)
        context_.recycle(std::move(plain_));
    } catch (const Error& error) {
      log(LogLevel::Info, "cannot finish a queue: ", error.what());
    }
  }

  void launch(Kernel& kernel, const Launch& launch) override {
    auto& ours = static_cast<OpenClKernel&>(kernel);
    chargeProfiling(1);
    ours.enqueue(queue_, number_, launch);
    if (ours.mayWait()) progress_.noteKernelThatMayWait();
  }

  void replay(Recording& recording) override {
    auto& ours = static_cast<OpenClRecording&>(recording);
    ours.enqueue(queue_);
    if (ours.mayWait()) progress_.noteKernelThatMayWait();
  }

  void copy(void* to, const void* from, size_t bytes) override {
    chargeProfiling(copyCost_);
    memory_.copy(queue_, to, from, bytes, nullptr);
  }

  void copyStrided(const Strided& to, const Strided& from, const Extent& extent) override {
    transfers_.copy(queue_, to, from, extent);
  }

  void fill(void* to, std::span<const std::byte> pattern, size_t bytes) override {
    chargeProfiling(copyCost_);
    transfers_.fill(queue_, to, pattern, bytes);
  }

  void hint(Hint hint, const void* start, size_t bytes) override {
    memory_.hint(queue_, hint, start, bytes);
  }

  std::shared_ptr<Marker> mark(bool timed) override {
    progress_.noteSubmission();
    if (timed) profilingBudget_ = kProfilingBudget;
    if (!timed || queue_ == profiling_.get()) return markers_.add(queue_, timed);
    return markWhileSwitching();
  }

  void waitFor(const std::shared_ptr<Marker>& marker) override {
    enqueueWait(queue_, eventOf(marker));
  }

  std::unique_ptr<Gate> gate() override {
    auto gate = std::make_unique<UserEventGate>(context_);
    enqueueWait(queue_, gate->event());
    return gate;
  }

  void flush() override {
    progress_.noteSubmission();
    if (!context_.device().quirks.startsUnflushed)
      check(api_.clFlush(queue_), "clFlush", Failure::DeviceLost);
  }

  void finish() override {
    const uint64_t submitted = progress_.submitted();
    context_.await("clFinish", [&] { return awaitQueue(); });
    progress_.noteDone(submitted);
  }

  void* exposeNative() override {
    const std::lock_guard lock(moveMutex_);
    isExposed_ = true;
    return queue_;
  }

  // The rest of what HostGatedQueue needs.
  static constexpr bool kNeedsFlush = true;
  Backlog::Command save(Kernel& kernel, const Launch& launch) {
    OpenClRecording one(memory_);
    one.add(kernel, launch);
    return save(one);
  }
  Backlog::Command save(Recording& recording) {
    return
        [this, copy = std::make_shared<OpenClRecording>(static_cast<OpenClRecording&>(recording))] {
          replay(*copy);
        };
  }
  static bool isIdle() { return false; }
  static void noteReached(const Marker&) {}

 private:
  // A queue leaves the profiling one after this many launches without a timed marker, or as much in
  // other commands.
  static constexpr int kProfilingBudget = 256;

  cl_int awaitQueue() const {
    return cpu::pollWhileOthersMayWait(context_, queue_.load()) ? CL_SUCCESS
                                                                : api_.clFinish(queue_);
  }

  // Profiling slows every command, so a queue switches to a profiling one only for timed markers.
  // An exposed queue cannot switch, and sends only its timed markers to the other.
  [[gnu::noinline]] std::shared_ptr<Marker> markWhileSwitching() {
    const std::lock_guard lock(moveMutex_);
    if (!profiling_) profiling_ = context_.makeQueue(priority_, true);
    enqueueWait(profiling_.get(), eventOf(markers_.add(queue_, false)));
    if (!isExposed_) queue_ = profiling_.get();
    std::shared_ptr<Marker> marker = markers_.add(profiling_.get(), true);
    if (isExposed_) enqueueWait(queue_, eventOf(marker));
    return marker;
  }

  void chargeProfiling(int cost) {
    if (profilingBudget_ <= 0 || (profilingBudget_ -= cost) > 0) return;
    const std::lock_guard lock(moveMutex_);
    if (isExposed_) return;
    enqueueWait(plain_.get(), eventOf(markers_.add(queue_, false)));
    queue_ = plain_.get();
  }

  void enqueueWait(cl_command_queue queue, const cl_event& event) {
    check(api_.clEnqueueBarrierWithWaitList(queue, 1, &event, nullptr),
          "clEnqueueBarrierWithWaitList");
  }

  inline static std::atomic<unsigned> queuesMade_ = 0;

  const Context& context_;
  const Api& api_ = context_.api();
  Memory& memory_;
  Transfers& transfers_;
  const Markers& markers_;
  const Priority priority_;
  const unsigned number_ = queuesMade_++;
  Owned<cl_command_queue> plain_;
  Owned<cl_command_queue> profiling_{nullptr, nullptr};
  std::atomic<cl_command_queue> queue_ = plain_.get();
  std::mutex moveMutex_;
  bool isExposed_ = false;
  int profilingBudget_ = 0;
  const int copyCost_ = context_.device().quirks.profilingSlowsCopies ? kProfilingBudget / 4 : 1;
  cpu::QueueProgress progress_{context_, queue_};
};

std::unique_ptr<Queue> queueOver(const Context& context, auto&&... rest) {
  if (context.device().distrustsEvents())
    return std::make_unique<HostGatedQueue<OpenClQueue>>(context,
                                                         std::forward<decltype(rest)>(rest)...);
  return std::make_unique<OpenClQueue>(context, std::forward<decltype(rest)>(rest)...);
}

}  // namespace

std::unique_ptr<Queue> makeQueue(const Context& context, Memory& memory, Transfers& transfers,
                                 const Markers& markers, Priority priority) {
  return queueOver(context, memory, transfers, markers, priority,
                   context.makeQueue(priority, false));
}

std::unique_ptr<Queue> adoptQueue(const Context& context, Memory& memory, Transfers& transfers,
                                  const Markers& markers, cl_command_queue native) {
  const Api& api = context.api();
  const auto ask = api.clGetCommandQueueInfo;
  if (queryValue<cl_context>(ask, native, CL_QUEUE_CONTEXT) != context.get() ||
      queryValue<cl_device_id>(ask, native, CL_QUEUE_DEVICE) != context.device().id) {
    throw Error(Failure::InvalidArgument, "the queue is of another context or device");
  }
  if (queryValue<cl_bitfield>(ask, native, CL_QUEUE_PROPERTIES) &
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
    throw Error(Failure::InvalidArgument, "a stream needs an in-order queue");
  }
  check(api.clRetainCommandQueue(native), "clRetainCommandQueue");
  auto queue = queueOver(context, memory, transfers, markers, Priority::Normal,
                         Owned<cl_command_queue>(native, api.clReleaseCommandQueue));
  queue->exposeNative();
  return queue;
}

}  // namespace chip::backend::opencl
