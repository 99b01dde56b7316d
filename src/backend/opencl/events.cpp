#include "backend/opencl/events.h"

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
  cl_int state = CL_QUEUED;
  check(
      api_.clGetEventInfo(event_, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr),
      "clGetEventInfo", Failure::DeviceLost);
  if (state < 0) check(state, "a command", Failure::DeviceLost);
  // Only a wait makes the commands' writes visible to the host.
  if (state == CL_COMPLETE) wait();
  return state == CL_COMPLETE;
}

void EventMarker::wait() {
  cpu::pollWhileOthersMayWait(context_, event_);
  context_.await("clWaitForEvents", [&] { return api_.clWaitForEvents(1, &event_); });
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
