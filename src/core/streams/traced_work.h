// Times kernels and copies for the trace, with a timed marker before and after each.
#pragma once

#include "core/diagnostics/options.h"
#include "core/diagnostics/trace.h"
#include "core/streams/stream.h"

namespace chip::core {

// Times what this thread submits to the stream during its lifetime. A nested one does nothing.
class TracedWork {
 public:
  // Calls traceEventOf(work...) only if there is a trace.
  template <class... Work>
  explicit TracedWork(Stream& stream, const Work&... work) {
    if (diagnostics().traces) [[unlikely]]
      open(stream, traceEventOf(work...));
  }
  ~TracedWork() {
    if (span_) end();
  }
  TracedWork(const TracedWork&) = delete;
  TracedWork& operator=(const TracedWork&) = delete;

 private:
  void open(Stream& stream, const TraceEvent& event);
  void end() noexcept;

  struct DeviceSpan* span_ = nullptr;
};

// Moves finished work to the trace, while drivers can still be asked.
void collectTracedWork();

}  // namespace chip::core
