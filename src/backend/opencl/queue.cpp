#include "backend/opencl/queue.h"

#include "backend/opencl/events.h"

namespace chip::backend::opencl {
namespace {

class OpenClQueue final : public Queue {
 public:
  OpenClQueue(const Context& context, Memory& memory, Transfers& transfers, Priority priority,
              Owned<cl_command_queue> queue)
      : context_(context),
        memory_(memory),
        transfers_(transfers),
        priority_(priority),
        plain_(std::move(queue)) {}
  ~OpenClQueue() override { api_.clFinish(queue_); }

  void launch(Kernel& kernel, const Launch& launch) override {
    static_cast<OpenClKernel&>(kernel).enqueue(queue_, number_, launch);
  }

  void replay(Recording& recording) override {
    static_cast<OpenClRecording&>(recording).enqueue(queue_);
  }

  void copy(void* to, const void* from, size_t bytes) override {
    memory_.copy(queue_, to, from, bytes);
  }

  void copyStrided(const Strided& to, const Strided& from, const Extent& extent) override {
    transfers_.copy(queue_, to, from, extent);
  }

  void fill(void* to, std::span<const std::byte> pattern, size_t bytes) override {
    transfers_.fill(queue_, to, pattern, bytes);
  }

  std::shared_ptr<Marker> mark(bool timed) override {
    if (!timed || queue_ == profiling_.get()) return markIn(queue_);
    // Profiling slows every command, so a queue moves to one that has it only when first timed.
    // One that is lent must stay, and takes just its times from the other.
    const std::lock_guard lock(moveMutex_);
    if (!profiling_) profiling_ = context_.makeQueue(priority_, true);
    enqueueWait(profiling_.get(), markIn(queue_)->event());
    if (!isLent_) queue_ = profiling_.get();
    std::shared_ptr<EventMarker> marker = markIn(profiling_.get());
    if (isLent_) enqueueWait(queue_, marker->event());
    return marker;
  }

  void waitFor(const std::shared_ptr<Marker>& marker) override {
    enqueueWait(queue_, static_cast<EventMarker&>(*marker).event());
  }

  std::unique_ptr<Gate> gate() override {
    auto gate = std::make_unique<UserEventGate>(context_);
    enqueueWait(queue_, gate->event());
    return gate;
  }

  void flush() override {
    if (!context_.device().quirks.startsUnflushed) flushNow(queue_);
  }

  void finish() override {
    check(api_.clFinish(queue_), "clFinish", Failure::DeviceLost);
    context_.firstLaunches().check();
  }

  void* lend() override {
    const std::lock_guard lock(moveMutex_);
    isLent_ = true;
    return queue_;
  }

 private:
  void flushNow(cl_command_queue queue) {
    check(api_.clFlush(queue), "clFlush", Failure::DeviceLost);
  }

  std::shared_ptr<EventMarker> markIn(cl_command_queue queue) {
    cl_event event = nullptr;
    check(api_.clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event),
          "clEnqueueMarkerWithWaitList");
    auto marker = std::make_shared<EventMarker>(context_, event);
    const Quirks& quirks = context_.device().quirks;
    const bool needsNoFlush =
        quirks.markersNeedNoFlush || (quirks.timedMarkersNeedNoFlush && queue == profiling_.get());
    if (!needsNoFlush) flushNow(queue);
    return marker;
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
  const Priority priority_;
  const unsigned number_ = queuesMade_++;
  const Owned<cl_command_queue> plain_;
  Owned<cl_command_queue> profiling_{nullptr, nullptr};
  std::atomic<cl_command_queue> queue_ = plain_.get();
  std::mutex moveMutex_;
  bool isLent_ = false;
};

}  // namespace

std::unique_ptr<Queue> makeQueue(const Context& context, Memory& memory, Transfers& transfers,
                                 Priority priority) {
  return std::make_unique<OpenClQueue>(context, memory, transfers, priority,
                                       context.makeQueue(priority, false));
}

std::unique_ptr<Queue> adoptQueue(const Context& context, Memory& memory, Transfers& transfers,
                                  cl_command_queue native) {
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
  auto queue =
      std::make_unique<OpenClQueue>(context, memory, transfers, Priority::Normal,
                                    Owned<cl_command_queue>(native, api.clReleaseCommandQueue));
  queue->lend();
  return queue;
}

}  // namespace chip::backend::opencl
