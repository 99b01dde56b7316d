// Times kernels and copies for the trace, by a marker of the device's on either side.
#pragma once

#include "core/diagnostics/options.h"
#include "core/streams/stream.h"

namespace chip::core {

struct Copy;
struct Fill;
struct LaunchShape;
struct TraceEvent;

// Covers what its thread submits to the stream while it lives. One inside another does nothing.
class TracedWork {
 public:
  template <class... Description>
  explicit TracedWork(Stream& stream, const Description&... description) {
    if (diagnostics().traces) [[unlikely]]
      begin(stream, description...);
  }
  ~TracedWork() {
    if (span_) end();
  }
  TracedWork(const TracedWork&) = delete;
  TracedWork& operator=(const TracedWork&) = delete;

 private:
  void begin(Stream& stream, const char* kernel, const LaunchShape& shape);
  void begin(Stream& stream, const Copy& copy);
  void begin(Stream& stream, const Fill& fill);
  void open(Stream& stream, const TraceEvent& event);
  void end() noexcept;

  struct DeviceSpan* span_ = nullptr;
};

// Moves finished work to the trace, while drivers can still be asked.
void collectTracedWork();

}  // namespace chip::core
