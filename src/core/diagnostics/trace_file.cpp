#include "core/diagnostics/trace_file.h"

#include <nlohmann/json.hpp>

#include <set>
#include <utility>

namespace chip::core {
namespace {

using nlohmann::json;

json detailsOf(const TraceEvent& event) {
  json details = json::object();
  const auto& shape = event.shape;
  if (event.error) details["result"] = event.error;
  if (event.kind == TraceEvent::Kind::Copy) details["bytes"] = event.bytes;
  if (event.kind == TraceEvent::Kind::Kernel) {
    details["grid"] = {shape[0], shape[1], shape[2]};
    details["block"] = {shape[3], shape[4], shape[5]};
    details["dynamic shared bytes"] = event.bytes;
    details["variant"] = event.variant;
  }
  return details;
}

}  // namespace

void writeTimeline(std::FILE* file, const Timeline& timeline) {
  const char* separator = "";
  // The viewer shows each device as a process. It takes a thread with its process's number for the
  // main one, so the numbers are kept apart.
  const auto write = [&](json record, uint32_t track) {
    constexpr uint32_t kFirstThread = 1000;
    record["pid"] = timeline.tracks[track].device + 2;
    record["tid"] = kFirstThread + track;
    std::fprintf(file, "%s\n%s", std::exchange(separator, ","),
                 record.dump(-1, ' ', false, json::error_handler_t::replace).c_str());
  };
  const auto label = [&](const char* what, const std::string& name, uint32_t track) {
    write({{"ph", "M"}, {"name", what}, {"args", {{"name", name}}}}, track);
  };

  std::fputs(R"({"displayTimeUnit":"ns","traceEvents":[)", file);
  std::set<int> labelled;
  for (uint32_t index = 0; index < timeline.tracks.size(); ++index) {
    const TraceTrack& track = timeline.tracks[index];
    if (labelled.insert(track.device).second) label("process_name", track.group, index);
    label("thread_name", track.name, index);
  }
  for (const TraceEvent& event : timeline.events) {
    constexpr const char* kCategories[] = {"kernel", "copy", "build", "api"};
    const int64_t offset = timeline.clockOffsets.at(timeline.tracks[event.track].device);
    write({{"ph", "X"},
           {"cat", kCategories[static_cast<size_t>(event.kind)]},
           {"name", event.name},
           {"ts", static_cast<double>(event.start + offset) / 1e3},
           {"dur", static_cast<double>(event.duration) / 1e3},
           {"args", detailsOf(event)}},
          event.track);
  }
  std::fputs("\n]}\n", file);
}

}  // namespace chip::core
