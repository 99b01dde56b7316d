#include "backend/opencl/events.h"

#include <thread>

#include "backend/opencl/cpu/progress_watch.h"

namespace chip::backend::opencl {

std::shared_ptr<Marker> EventMarker::adopt(const Context& context, cl_event event) {
  const Api& api = context.api();
  if (queryValue<cl_context>(api.clGetEventInfo, event, CL_EVENT_CONTEXT) != context.get())
    throw Error(Failure::InvalidArgument, "the event is of another context");
  if (auto* queue = queryValue<cl_command_queue>(api.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE))
    check(api.clFlush(queue), "clFlush");
  check(api.clRetainEvent(event), "clRetainEvent");
  return std::make_shared<EventMarker>(context, event);
}

// Drivers report a kernel's fault with many codes, so any failed wait means a lost device.
bool EventMarker::reached() {
  if (wasAwaited_.load(std::memory_order_acquire)) return true;
  cl_int state = CL_QUEUED;
  check(
      api_.clGetEventInfo(event_, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr),
      "clGetEventInfo", Failure::DeviceLost);
  if (state < 0) check(state, "a command", Failure::DeviceLost);
  // Only a wait makes the commands' writes visible to the host.
  if (state == CL_COMPLETE)
    wait();
  else if (context_.device().quirks.isIntelGpu)
    watchForHang();
  return state == CL_COMPLETE;
}

// Once the program has polled for a while, a thread waits too. If it meets a hang, the driver gives
// the event a failed status.
void EventMarker::watchForHang() {
  constexpr std::chrono::seconds kPatience(1);
  const Clock::time_point now = Clock::now();
  Clock::time_point first{};
  if (firstPoll_.compare_exchange_strong(first, now) || now - kPatience < first ||
      !firstPoll_.compare_exchange_strong(first, Clock::time_point::max()))
    return;
  check(api_.clRetainEvent(event_), "clRetainEvent");
  std::thread([api = api_, event = event_] {
    api.clWaitForEvents(1, &event);
    api.clReleaseEvent(event);
  }).detach();
}

void EventMarker::wait() {
  context_.await("clWaitForEvents", [&] {
    return cpu::pollWhileOthersMayWait(context_, event_) ? CL_SUCCESS
                                                         : api_.clWaitForEvents(1, &event_);
  });
  wasAwaited_.store(true, std::memory_order_release);
}

uint64_t EventMarker::nanoseconds() {
  cl_ulong time = 0;
  check(api_.clGetEventProfilingInfo(event_, CL_PROFILING_COMMAND_END, sizeof time, &time, nullptr),
        "clGetEventProfilingInfo");
  return time;
}

UserEventGate::UserEventGate(const Context& context) : api_(context.api()) {
  cl_int status = CL_SUCCESS;
  event_ = api_.clCreateUserEvent(context.get(), &status);
  check(status, "clCreateUserEvent");
}

UserEventGate::~UserEventGate() {
  release();
  api_.clReleaseEvent(event_);
}

cl_int UserEventGate::release() {
  return opened_.exchange(true) ? CL_SUCCESS : api_.clSetUserEventStatus(event_, CL_COMPLETE);
}

}  // namespace chip::backend::opencl
