// What takes whole processes to measure: the start, and the cost of ten times as many objects.
#include <algorithm>
#include <deque>
#include <map>

#include "bench/host/report.h"

namespace bench {
namespace {

// Each makes so many objects, uses them, calls `peak` while they all exist, and destroys them.
using Peak = std::function<void()>;

void useStreams(int count, const Peak& peak) {
  std::deque<HipLane> lanes(count);
  for (HipLane& lane : lanes) lane.launchSteps(2);
  must(hipDeviceSynchronize());
  for (HipLane& lane : lanes) expect(lane.isRight());
  peak();
}

void useEvents(int count, const Peak& peak) {
  HipLane lane;
  std::vector<hipEvent_t> events(count);
  for (hipEvent_t& event : events) {
    must(hipEventCreate(&event));
    lane.launchSteps(1);
    must(hipEventRecord(event, lane.stream));
  }
  expect(lane.isRight());
  peak();
  for (hipEvent_t event : events) {
    float milliseconds = -1;
    must(hipEventElapsedTime(&milliseconds, event, events.back()));
    expect(milliseconds >= 0);
    must(hipEventDestroy(event));
  }
}

void useAllocations(int count, const Peak& peak) {
  std::vector<void*> blocks(count);
  for (int i = 0; i < count; ++i) must(hipMalloc(&blocks[i], 1 + i * 37 % 4096));
  peak();
  // Every other one first, so that the heap is as broken up as it can be. If two had the same
  // address, the second free would fail.
  for (const int first : {0, 1}) {
    for (int i = first; i < count; i += 2) must(hipFree(blocks[i]));
  }
}

void useGraphNodes(int count, const Peak& peak) {
  HipLane lane;
  lane.captureSteps(count);
  for (int launch = 0; launch < 3; ++launch) lane.replay();
  expect(lane.isRight());
  peak();
}

struct Subject {
  int usual;
  void (*use)(int count, const Peak& peak);
};

const std::map<std::string, Subject> kSubjects{{"streams", {64, useStreams}},
                                               {"events", {10'000, useEvents}},
                                               {"allocations", {10'000, useAllocations}},
                                               {"graph nodes", {1000, useGraphNodes}}};

std::string largeProgram() { return besideThisProgram("bench-start-2000"); }

void printGrowth(const std::string& what, int usual, const std::function<Usage(int)>& measure) {
  const Usage few = measure(usual), many = measure(10 * usual);
  std::printf("%-12s %7d %10.2f %10.2f %6.1f %10.0f %10.0f %6.1f\n", what.c_str(), usual,
              few.seconds * 1e3, many.seconds * 1e3, many.seconds / few.seconds, few.kilobytes,
              many.kilobytes, many.kilobytes / std::max(few.kilobytes, 1.0));
  std::fflush(stdout);
}

}  // namespace

void reportStart(const Session& session) {
  if (session.mode == Mode::TimeOnly) return;
  const auto runs = [](const std::string& program) {
    return Side{[program](int count) {
      for (int i = 0; i < count; ++i) usageOf({program});
    }};
  };
  session.report({"start to first result, 2,000 kernels", "one kernel", 1.2, {7, 0}},
                 runs(largeProgram()), runs(besideThisProgram("bench-start-1")));
}

// The least time of five rounds, and the memory of the first use, which finds nothing to reuse.
// Rounds make as many objects for either count, so that other programs disturb both alike.
void measureScaling(const std::string& what, int count) {
  const auto& [usual, use] = kSubjects.at(what);
  const int repeats = std::max(1, 10 * usual / count);
  use(2, [] {});
  Usage least{1e9, 0};
  const Usage start = Usage::now();
  use(count, [&] { least.kilobytes = (Usage::now() - start).kilobytes; });
  for (int round = 0; round < 5; ++round) {
    const Usage before = Usage::now();
    for (int repeat = 0; repeat < repeats; ++repeat) use(count, [] {});
    least.seconds = std::min(least.seconds, (Usage::now() - before).seconds / repeats);
  }
  least.print();
}

void reportScaling(const Session& session) {
  if (session.mode == Mode::TimeOnly) return;
  if (session.mode == Mode::CheckOnly) {
    for (const auto& [what, subject] : kSubjects) subject.use(20, [] {});
    return void(std::puts("scaling: right"));
  }
  std::puts("Ten times the  usual         ms     ms x10 growth        KiB    KiB x10 growth");
  for (const auto& [what, subject] : kSubjects) {
    printGrowth(what, subject.usual, [&](int count) {
      return usageOf({besideThisProgram("bench-host"), "--scale", what, std::to_string(count)});
    });
  }
  printGrowth("kernels", 20, [&](int count) {
    const std::vector command{largeProgram(), std::to_string(count + 1)};
    usageOf(command);  // fills the cache
    return std::ranges::min({usageOf(command), usageOf(command)}, {}, &Usage::seconds);
  });
}

}  // namespace bench
