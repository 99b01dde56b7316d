// Replays of recorded launches.
#include "backend/sharing.h"
#include "contract/fixture.h"

using namespace contract;

namespace {

struct Replaying : Fixture {
  // Short and long ones may take different ways.
  std::unique_ptr<Recording> recordSteps(unsigned count, unsigned* target) {
    auto recording = device->startRecording();
    for (unsigned term = 1; term <= count; ++term) record(*recording, step, target, term);
    return recording;
  }

  void replay(Queue& on, Recording& recording, unsigned count) {
    on.replay(recording);
    for (unsigned term = 1; term <= count; ++term) expected = expected * kStepFactor + term;
  }

  void launchStep(Queue& on) {
    launch(on, step, {}, value, 99u);
    expected = expected * kStepFactor + 99;
  }

  Kernel& step = build("step");
  unsigned* value = upload(Numbers{0});
  unsigned expected = 0;
};

}  // namespace

TEST_CASE_METHOD(Replaying, "replays keep their place among other commands", "[launch]") {
  Queue& other = addQueue();
  for (const unsigned count : {3, 20}) {
    const auto recording = recordSteps(count, value);
    for (int round = 0; round < 12; ++round) {
      replay(*queue, *recording, count);
      if (round % 2) launchStep(*queue);
    }
    other.waitFor(queue->mark(false));
    replay(other, *recording, count);
    queue->waitFor(other.mark(false));
  }
  CHECK(download(value) == Numbers{expected});
}

TEST_CASE_METHOD(Replaying, "many recordings take turns", "[launch]") {
  std::vector<std::unique_ptr<Recording>> recordings;
  while (recordings.size() < 10) recordings.push_back(recordSteps(16 + recordings.size(), value));
  for (const unsigned index : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 9, 2}) {
    replay(*queue, *recordings[index], 16 + index);
    CHECK(download(value) == Numbers{expected});
  }
}

TEST_CASE_METHOD(Replaying, "a recording may be destroyed while its replay waits", "[launch]") {
  for (const unsigned count : {20, 21}) {
    const auto gate = queue->gate();
    replay(*queue, *recordSteps(count, value), count);
    gate->open();
    CHECK(download(value) == Numbers{expected});
  }
}

TEST_CASE_METHOD(Replaying, "a replay finds the memory that is now at its address", "[launch]") {
  VirtualMemory* means = device->virtualMemory();
  if (!means) SKIP("the driver cannot map memory to chosen addresses");
  const size_t bytes = means->granularity();
  auto* target = static_cast<unsigned*>(means->reserve(bytes, nullptr));
  std::unique_ptr<Recording> recording;
  for (int round = 0; round < 3; ++round) {
    const auto pages = means->create(bytes);
    means->map(target, bytes, *pages, 0);
    if (!recording) recording = recordSteps(20, target);
    queue->copy(target, value, sizeof *value);
    queue->replay(*recording);
    CHECK(download(target) == Numbers{afterSteps(20)});
    means->unmap(target, bytes);
  }
  means->unreserve(target, bytes);
}
