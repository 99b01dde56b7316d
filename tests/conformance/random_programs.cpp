// Random programs of streams, events, copies and captures, against a model that runs them in turn.
// A program is given an event only where HIP's rules would leave a race, so each rule is relied on.
#include <array>
#include <catch2/generators/catch_generators_range.hpp>
#include <deque>
#include <random>

#include "conformance/fixture.h"

namespace {

constexpr int kCells = 4;
// The null stream, two blocking ones, the thread's own, and two non-blocking ones.
constexpr int kStreams = 6;
constexpr int kBlockingStreams = 4;

// How much of each stream's work is known to come before some point.
struct Clock : std::array<int, kStreams> {
  void merge(const Clock& other) {
    for (int i = 0; i < kStreams; ++i) at(i) = std::max(at(i), other[i]);
  }
};

struct Step {
  enum Kind { Mix, SlowMix, Copy, Set, Upload, KindCount } kind;
  int to;
  int from;
  unsigned value;

  int rounds() const { return kind == SlowMix ? 200'000 : 1; }
};

class Program {
 public:
  explicit Program(unsigned seed) : random_(seed) {}

  void addAction() {
    const int stream = pick(kStreams);
    const int choice = pick(20);
    if (choice == 0) return synchronize(stream);
    if (choice == 1) return readBack(stream);
    if (choice == 2 && stream != 0) return capture(stream);
    if (choice <= 4 && !graphs_.empty()) return launchGraph(stream);
    const Step step = randomStep(Step::KindCount);
    orderAfterUsers(stream, {step});
    submit(step, stream);
    model(step);
  }

  void checkResult() {
    OK(hipDeviceSynchronize());
    CHECK(cells_.values() == expected_);
  }

 private:
  struct Captured {
    std::vector<Step> steps;
    std::unique_ptr<Executable> executable;
  };

  int pick(int count) { return static_cast<int>(random_() % count); }

  Step randomStep(int kinds) {
    const int to = pick(kCells);
    return {Step::Kind(pick(kinds)), to, (to + 1 + pick(kCells - 1)) % kCells, unsigned(random_())};
  }

  void model(const Step& step) {
    unsigned& cell = expected_[step.to];
    const unsigned source = expected_[step.from];
    cell = step.kind <= Step::SlowMix ? mixed(cell, source, step.rounds())
           : step.kind == Step::Copy  ? source
                                      : step.value;
  }

  void submit(const Step& step, int index) {
    hipStream_t stream = streams_[index];
    unsigned* to = cells_ + step.to;
    if (step.kind <= Step::SlowMix)
      OK(launch(mixInto, {stream}, to, cells_ + step.from, step.rounds()));
    if (step.kind == Step::Copy)
      OK(hipMemcpyAsync(to, cells_ + step.from, 4, hipMemcpyDeviceToDevice, stream));
    if (step.kind == Step::Set) OK(hipMemsetD32Async(to, int(step.value), 1, stream));
    if (step.kind == Step::Upload)
      OK(hipMemcpyAsync(to, &step.value, 4, hipMemcpyHostToDevice, stream));
  }

  void advance(int stream) {
    Clock& clock = clocks_[stream];
    clock.merge(host_);
    if (stream < kBlockingStreams) clock.merge(clocks_[0]);
    for (int other = 1; stream == 0 && other < kBlockingStreams; ++other)
      clock.merge(clocks_[other]);
    ++clock[stream];
  }

  void link(int from, int to) {
    const Event& event = events_[pick(2)];
    OK(hipEventRecord(event, streams_[from]));
    OK(hipStreamWaitEvent(streams_[to], event));
  }

  void orderAfterUsers(int stream, const std::vector<Step>& steps) {
    advance(stream);
    for (const Step& step : steps) {
      for (int cell : {step.to, step.from}) {
        const auto [user, count] = lastUse_[cell];
        if (clocks_[stream][user] < count) {
          link(user, stream);
          clocks_[stream].merge(clocks_[user]);
        }
        lastUse_[cell] = {stream, clocks_[stream][stream]};
      }
    }
  }

  void synchronize(int stream) {
    OK(hipStreamSynchronize(streams_[stream]));
    host_.merge(clocks_[stream]);
  }

  void readBack(int stream) {
    const int cell = pick(kCells);
    orderAfterUsers(stream, {{Step::Copy, cell, cell, 0}});
    unsigned value = 0;
    OK(hipMemcpyWithStream(&value, cells_ + cell, 4, hipMemcpyDeviceToHost, streams_[stream]));
    REQUIRE(value == expected_[cell]);
    host_.merge(clocks_[stream]);
  }

  // The steps wander from stream to stream, forking and joining.
  void capture(int origin) {
    Captured& captured = graphs_.emplace_back();
    const Graph graph(streams_[origin], [&] {
      int current = origin;
      for (int count = 1 + pick(5); count > 0; --count) {
        const int next = 1 + pick(kStreams - 1);
        link(current, next);
        submit(captured.steps.emplace_back(randomStep(Step::Upload)), current = next);
      }
      link(current, origin);
    });
    captured.executable = std::make_unique<Executable>(graph);
  }

  void launchGraph(int stream) {
    const Captured& captured = graphs_[pick(int(graphs_.size()))];
    orderAfterUsers(stream, captured.steps);
    OK(hipGraphLaunch(*captured.executable, streams_[stream]));
    for (const Step& step : captured.steps) model(step);
  }

  std::mt19937 random_;
  std::vector<unsigned> expected_ = counting<unsigned>(kCells, 1);
  const Buffer<unsigned> cells_{expected_};
  const Stream owned_[4] = {Stream(), Stream(), Stream(hipStreamNonBlocking),
                            Stream(hipStreamNonBlocking)};
  const hipStream_t streams_[kStreams] = {nullptr,   owned_[0], owned_[1], hipStreamPerThread,
                                          owned_[2], owned_[3]};
  const Event events_[2] = {Event(), Event(hipEventDisableTiming)};
  std::deque<Captured> graphs_;

  Clock clocks_[kStreams] = {};
  Clock host_ = {};
  std::pair<int, int> lastUse_[kCells];  // a stream, and its count then
};

}  // namespace

TEST_CASE("Random programs agree with a sequential model", "[random]") {
  const unsigned seed = GENERATE(range(1u, 31u));
  CAPTURE(seed);
  Program program(seed);
  for (int action = 0; action < 120; ++action) program.addAction();
  program.checkResult();
}
