// Launches, waits, events, graphs and threads.
#include <algorithm>
#include <barrier>
#include <deque>
#include <thread>

#include "bench/host/report.h"

namespace bench {
namespace {

using Submit = void (*)(Lane&, int);

void emptyLaunches(Lane& lane, int count) { lane.launchEmpty(count); }

Side sideOf(Lane& lane, Submit submit = emptyLaunches) {
  return {[&lane, submit](int count) {
            submit(lane, count);
            lane.wait();
          },
          [&lane] { return lane.isRight(); }};
}

void reportBoth(const Session& session, const Row& row, Submit submit, bool isNullStream = false) {
  HipLane lane(isNullStream);
  const std::unique_ptr<Lane> raw = session.raw->makeLane();
  session.report(row, sideOf(lane, submit), sideOf(*raw, submit));
}

void reportIdleStreams(const Session& session) {
  std::deque<HipLane> idle(64);
  for (HipLane& lane : idle) {
    lane.launchEmpty(1);
    lane.wait();
  }
  reportBoth(session, {"launch, 64 idle streams", "raw", 1.25}, emptyLaunches, true);
}

// On a CPU, the threads' own time would count.
void reportTunedLaunch(const Session& session) {
  if (!session.cuda) return;
  HipLane lane;
  const std::unique_ptr<Lane> raw = session.raw->makeLane();
  session.report(
      {"launch, two arguments, tuned", "raw", 1.15},
      sideOf(lane,
             [](Lane& hip, int count) { static_cast<HipLane&>(hip).launchTunedSteps(count); }),
      sideOf(*raw, [](Lane& any, int count) { any.launchSteps(count); }));
}

void reportPointerChase(const Session& session) {
  std::vector<void*> nodes(session.size(10'000, 50));
  void** cursor = nullptr;
  must(hipMalloc(&cursor, sizeof *cursor));
  for (void*& node : nodes) must(hipMalloc(&node, 4096));
  for (size_t i = 0; i < nodes.size(); ++i)
    must(hipMemcpyAsync(nodes[i], &nodes[(i + 1) % nodes.size()], sizeof(void*), hipMemcpyDefault));
  must(hipMemcpy(cursor, nodes.data(), sizeof *cursor, hipMemcpyDefault));

  HipLane lane;
  size_t hops = 0;
  const Side chase{[&](int count) {
                     lane.launchHops(cursor, count);
                     lane.wait();
                     hops += count;
                   },
                   [&] {
                     void* reached = nullptr;
                     must(hipMemcpy(&reached, cursor, sizeof reached, hipMemcpyDefault));
                     return reached == nodes[hops % nodes.size()];
                   }};
  const std::unique_ptr<Lane> raw = session.raw->makeLane();
  session.report({"pointer chase, 10,000 allocations", "raw, empty", 1.6}, chase, sideOf(*raw));
  for (void* node : nodes) must(hipFree(node));
  must(hipFree(cursor));
}

// Threads that last for all the rounds, each with a lane of its own.
class Team {
 public:
  static constexpr int kThreads = 8;

  explicit Team(const std::function<std::unique_ptr<Lane>()>& makeLane) {
    for (int i = 0; i < kThreads; ++i) {
      threads_.emplace_back([this, lane = lanes_.emplace_back(makeLane()).get()] {
        for (; meeting_.arrive_and_wait(), count_ > 0; meeting_.arrive_and_wait()) {
          lane->launchSteps(count_);
          lane->wait();
        }
      });
    }
  }

  ~Team() {
    count_ = 0;
    meeting_.arrive_and_wait();
  }

  Side side() {
    return {[this](int count) {
              count_ = count;
              meeting_.arrive_and_wait();
              meeting_.arrive_and_wait();
            },
            [this] { return std::ranges::all_of(lanes_, &Lane::isRight); }};
  }

 private:
  std::barrier<> meeting_{kThreads + 1};
  int count_ = 0;
  std::vector<std::unique_ptr<Lane>> lanes_;
  std::vector<std::jthread> threads_;
};

}  // namespace

void reportLaunches(const Session& session) {
  reportBoth(session, {"launch, null stream", "raw", 1.15}, emptyLaunches, true);
  reportBoth(session, {"launch, created stream", "raw", 1.15}, emptyLaunches);
  reportBoth(session, {"launch, two arguments", "raw", 1.15},
             [](Lane& lane, int count) { lane.launchSteps(count); });
  reportTunedLaunch(session);
  reportIdleStreams(session);
  reportPointerChase(session);
  reportBoth(session, {"launch and wait", "raw", 1.15}, [](Lane& lane, int count) {
    for (int i = 0; i < count; ++i) {
      if (i > 0) lane.wait();
      lane.launchEmpty(1);
    }
  });
  reportBoth(session, {"event record", "raw", 1.15},
             [](Lane& lane, int count) { lane.record(count); });
}

void reportGraphs(const Session& session) {
  constexpr int kKernels = 100;
  HipLane lane;
  const std::unique_ptr<Lane> raw = session.raw->makeLane();
  const Side launches = sideOf(*raw, [](Lane& any, int count) {
    for (int i = 0; i < count; ++i) any.launchSteps(kKernels);
  });
  lane.captureSteps(kKernels);
  session.report({"graph of 100 kernels, replay", "100 raw", 1},
                 sideOf(lane,
                        [](Lane& hip, int count) {
                          for (int i = 0; i < count; ++i) static_cast<HipLane&>(hip).replay();
                        }),
                 launches);
  session.report({"the same: capture, instantiate, launch", "100 raw", 0},
                 sideOf(lane,
                        [](Lane& hip, int count) {
                          for (int i = 0; i < count; ++i) {
                            static_cast<HipLane&>(hip).captureSteps(kKernels);
                            static_cast<HipLane&>(hip).replay();
                          }
                        }),
                 launches);
}

void reportThreads(const Session& session) {
  Team ours([] { return std::make_unique<HipLane>(); });
  Team raw([&] { return session.raw->makeLane(); });
  session.report({"a launch on each of 8 threads", "raw", 1 / 0.9, {61, 0.01}}, ours.side(),
                 raw.side());
}

}  // namespace bench
