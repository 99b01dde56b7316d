#include "core/diagnostics/trace.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstring>
#include <mutex>
#include <utility>

#include "core/base/immortal.h"
#include "core/diagnostics/trace_file.h"
#include "support/log.h"
#include "support/settings.h"

namespace chip::core {
namespace {

constexpr size_t kMostEvents = 2'000'000;

struct Total {
  const char* name = nullptr;
  uint64_t count = 0;
  int64_t sum = 0;
  int64_t longest = 0;
};

struct Trace {
  void add(const TraceEvent& event) {
    if (file && timeline.events.size() < kMostEvents) return timeline.events.push_back(event);
    ++eventsLeftOut;
    Total& total = totals[event.kind][event.name];
    total = {event.name, total.count + 1, total.sum + event.duration,
             std::max(total.longest, event.duration)};
  }

  std::mutex mutex;
  const pid_t process = getpid();
  const int64_t beginning = traceClock();
  std::FILE* file = nullptr;  // none for a summary
  Timeline timeline{.clockOffsets = {{-1, -beginning}}};
  std::map<TraceEvent::Kind, std::map<std::string_view, Total>> totals;
  uint64_t eventsLeftOut = 0;
};

void printSummary(const Trace& trace) {
  constexpr const char* kTitles[] = {"Kernel (device time)", "Copy or fill (device time)",
                                     "Kernel build (host time)", "HIP call (host time)"};
  std::fflush(stdout);
  std::fputs("CHIP trace summary\n", stderr);
  for (const auto& [kind, byName] : trace.totals) {
    std::vector<Total> rows;
    for (const auto& [name, total] : byName) rows.push_back(total);
    std::ranges::sort(rows, std::greater(), &Total::sum);
    std::fprintf(stderr, "\n%12s %9s %12s %12s  %s\n", "Total, ms", "Count", "Mean, us",
                 "Longest, us", kTitles[static_cast<size_t>(kind)]);
    for (const Total& row : rows) {
      std::fprintf(stderr, "%12.3f %9" PRIu64 " %12.1f %12.1f  %s\n", row.sum / 1e6, row.count,
                   row.sum / 1e3 / row.count, row.longest / 1e3, row.name);
    }
  }
}

void finishTrace() {
  auto& trace = immortal<Trace>();
  if (trace.process != getpid()) return;  // a forked child
  const std::lock_guard lock(trace.mutex);
  if (!trace.file) return printSummary(trace);
  writeTimeline(trace.file, trace.timeline);
  if (std::fflush(trace.file) != 0 || std::ferror(trace.file))
    log(LogLevel::Error, "cannot write the trace: ", std::strerror(errno));
  if (trace.eventsLeftOut) {
    log(LogLevel::Warn, "the trace has the first ", kMostEvents, " events, and lacks ",
        trace.eventsLeftOut, "; CHIP_TRACE=summary counts them all");
  }
}

}  // namespace

bool startTrace() {
  std::string path = readSetting(Setting::Trace).value_or("");
  if (path.empty()) return false;
  auto& trace = immortal<Trace>();
  if (lowercase(path) != "summary") {
    if (const size_t mark = path.find("%p"); mark != path.npos)
      path.replace(mark, 2, std::to_string(trace.process));
    trace.file = std::fopen(path.c_str(), "we");
    if (!trace.file) {
      log(LogLevel::Warn, settingName(Setting::Trace), '=', path, " cannot be written (",
          std::strerror(errno), "). The choices: a file, summary");
      return false;
    }
  }
  std::atexit(finishTrace);
  return true;
}

int64_t traceClock() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

uint32_t addTrack(TraceTrack track) {
  auto& trace = immortal<Trace>();
  const std::lock_guard lock(trace.mutex);
  trace.timeline.tracks.push_back(std::move(track));
  return trace.timeline.tracks.size() - 1;
}

// Nothing starts before it is submitted, so each event gives a lower bound on the offset between
// the device's clock and the host's. The largest bound is used.
void traceOnDevice(const TraceEvent& event, int64_t submitted) {
  auto& trace = immortal<Trace>();
  const std::lock_guard lock(trace.mutex);
  const int64_t least = submitted - trace.beginning - event.start;
  const int device = trace.timeline.tracks[event.track].device;
  int64_t& offset = trace.timeline.clockOffsets.try_emplace(device, least).first->second;
  offset = std::max(offset, least);
  trace.add(event);
}

void traceOnThisThread(TraceEvent::Kind kind, const char* name, int64_t start, const char* error) {
  const int64_t duration = traceClock() - start;
  thread_local const uint32_t track =
      addTrack({concat("thread ", syscall(SYS_gettid)), concat("process ", getpid())});
  auto& trace = immortal<Trace>();
  const std::lock_guard lock(trace.mutex);
  trace.add({kind, name, track, start, duration, error});
}

}  // namespace chip::core
