// Writes events in Chrome's JSON trace format, which Perfetto opens.
#pragma once

#include <cstdio>
#include <deque>
#include <map>
#include <vector>

#include "core/diagnostics/trace.h"

namespace chip::core {

struct Timeline {
  std::vector<TraceTrack> tracks;
  std::deque<TraceEvent> events;
  // What to add to a time so that the trace starts at zero, by TraceTrack::device.
  std::map<int, int64_t> clockOffsets;
};

void writeTimeline(std::FILE* file, const Timeline& timeline);

}  // namespace chip::core
