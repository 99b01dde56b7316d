#include "backend/opencl/queue.h"

namespace chip::backend::opencl {
namespace {

// Drivers report a kernel's fault with many codes, so any failed wait means a lost device.
class EventMarker final : public Marker {
 public:
  EventMarker(const Api& api, cl_event event) : api_(api), event_(event) {}
  ~EventMarker() override { api_.clReleaseEvent(event_); }

  const cl_event& event() const { return event_; }

  bool reached() override {
    cl_int state = CL_QUEUED;
    check(api_.clGetEventInfo(event_, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                              nullptr),
          "clGetEventInfo", Failure::DeviceLost);
    if (state < 0) check(state, "a command", Failure::DeviceLost);
    return state == CL_COMPLETE;
  }

  void wait() override {
    check(api_.clWaitForEvents(1, &event_), "clWaitForEvents", Failure::DeviceLost);
  }

  uint64_t nanoseconds() override {
    cl_ulong time = 0;
    check(
        api_.clGetEventProfilingInfo(event_, CL_PROFILING_COMMAND_END, sizeof time, &time, nullptr),
        "clGetEventProfilingInfo");
    return time;
  }

 private:
  const Api& api_;
  cl_event event_;
};

class UserEventGate final : public Gate {
 public:
  explicit UserEventGate(const Context& context) : api_(context.api()) {
    cl_int status = CL_SUCCESS;
    event_ = api_.clCreateUserEvent(context.get(), &status);
    check(status, "clCreateUserEvent");
  }
  ~UserEventGate() override {
    release();
    api_.clReleaseEvent(event_);
  }

  const cl_event& event() const { return event_; }
  void open() override { check(release(), "clSetUserEventStatus"); }

 private:
  cl_int release() {
    return opened_.exchange(true) ? CL_SUCCESS : api_.clSetUserEventStatus(event_, CL_COMPLETE);
  }

  const Api& api_;
  cl_event event_;
  std::atomic<bool> opened_ = false;
};

class OpenClQueue final : public Queue {
 public:
  OpenClQueue(const Context& context, Memory& memory, Transfers& transfers, Priority priority)
      : context_(context), memory_(memory), transfers_(transfers), priority_(priority) {}
  ~OpenClQueue() override { api_.clFinish(queue_); }

  void launch(Kernel& kernel, const Launch& launch) override {
    static_cast<OpenClKernel&>(kernel).enqueue(queue_, number_, launch);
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
    if (timed && !profiling_) startProfiling();
    cl_event event = nullptr;
    check(api_.clEnqueueMarkerWithWaitList(queue_, 0, nullptr, &event),
          "clEnqueueMarkerWithWaitList");
    auto marker = std::make_shared<EventMarker>(api_, event);
    // OpenCL asks for this before another queue waits, and only CPU drivers are trusted without it.
    context_.device().info.type == DeviceType::Cpu ? flush() : flushNow();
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
    if (!context_.device().quirks.startsUnflushed) flushNow();
  }

  void finish() override { check(api_.clFinish(queue_), "clFinish", Failure::DeviceLost); }

 private:
  void flushNow() { check(api_.clFlush(queue_), "clFlush", Failure::DeviceLost); }

  void enqueueWait(cl_command_queue queue, const cl_event& event) {
    check(api_.clEnqueueBarrierWithWaitList(queue, 1, &event, nullptr),
          "clEnqueueBarrierWithWaitList");
  }

  // Profiling slows every command, so a queue moves to one that has it only when first timed.
  void startProfiling() {
    Owned<cl_command_queue> profiling = context_.makeQueue(priority_, true);
    enqueueWait(profiling.get(), static_cast<EventMarker&>(*mark(false)).event());
    profiling_ = std::move(profiling);
    queue_ = profiling_.get();
  }

  inline static std::atomic<unsigned> queuesMade_ = 0;

  const Context& context_;
  const Api& api_ = context_.api();
  Memory& memory_;
  Transfers& transfers_;
  const Priority priority_;
  const unsigned number_ = queuesMade_++;
  const Owned<cl_command_queue> plain_ = context_.makeQueue(priority_, false);
  Owned<cl_command_queue> profiling_{nullptr, nullptr};
  std::atomic<cl_command_queue> queue_ = plain_.get();
};

}  // namespace

std::unique_ptr<Queue> makeQueue(const Context& context, Memory& memory, Transfers& transfers,
                                 Priority priority) {
  return std::make_unique<OpenClQueue>(context, memory, transfers, priority);
}

}  // namespace chip::backend::opencl
