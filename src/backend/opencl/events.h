// OpenCL events as markers and gates.
#pragma once

#include <atomic>
#include <chrono>

#include "backend/opencl/context.h"

namespace chip::backend::opencl {

class EventMarker final : public Marker {
 public:
  // Takes over one reference.
  EventMarker(const Context& context, cl_event event) : context_(context), event_(event) {}
  ~EventMarker() override { api_.clReleaseEvent(event_); }

  // As Interop::adoptEvent.
  static std::shared_ptr<Marker> adopt(const Context& context, cl_event event);

  const cl_event& event() const { return event_; }

  bool reached() override;
  void wait() override;
  uint64_t nanoseconds() override;
  void* native() override { return event_; }

 private:
  using Clock = std::chrono::steady_clock;

  void watchForHang();

  const Context& context_;
  const Api& api_ = context_.api();
  cl_event event_;
  std::atomic<bool> wasAwaited_ = false;
  std::atomic<Clock::time_point> firstPoll_{};  // or the latest time, once a thread is waiting
};

class UserEventGate final : public Gate {
 public:
  explicit UserEventGate(const Context& context);
  ~UserEventGate() override;

  const cl_event& event() const { return event_; }
  void open() override { check(release(), "clSetUserEventStatus"); }

 private:
  cl_int release();

  const Api& api_;
  cl_event event_;
  std::atomic<bool> opened_ = false;
};

}  // namespace chip::backend::opencl
