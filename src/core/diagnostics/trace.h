// CHIP_TRACE: collects timed events, and at exit writes them to a file or prints their sums.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace chip::core {

struct TraceEvent {
  enum class Kind : uint8_t { Kernel, Copy, Build, Call };

  Kind kind;
  const char* name;  // never freed
  uint32_t track = 0;
  int64_t start = 0;  // in nanoseconds, by the clock of the track's device or by traceClock()
  int64_t duration = 0;
  const char* error = nullptr;
  uint64_t bytes = 0;                  // copied, or of dynamic shared memory
  std::array<uint32_t, 6> shape = {};  // the grid, then the block
  const char* variant = nullptr;       // of a kernel; never freed
};

// A thread, or a stream of a device.
struct TraceTrack {
  std::string name;
  std::string group;
  int device = -1;
};

// Reads the setting, and returns whether there is to be a trace.
bool startTrace();

int64_t traceClock();
uint32_t addTrack(TraceTrack track);

// `submitted` is a moment on the host that came before the event's start.
void traceOnDevice(const TraceEvent& event, int64_t submitted);
// For something that ends now.
void traceOnThisThread(TraceEvent::Kind kind, const char* name, int64_t start,
                       const char* error = nullptr);

}  // namespace chip::core
