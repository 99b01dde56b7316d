// The order of commands, within a queue and between queues; markers, gates and threads.
#include <chrono>
#include <thread>

#include "contract/fixture.h"

using namespace contract;
using namespace std::chrono_literals;

namespace {

// Long enough that a command which is not held back would have run.
constexpr auto kPause = 40ms;

struct Stepping : Fixture {
  // Each call must run after the one before, whichever queue it is on.
  void step(Queue& on) { launch(on, kernel, {}, value, ++steps); }
  bool stepsRanInOrder() const { return *value == afterSteps(steps); }

  Kernel& kernel = build("step");
  unsigned* value = upload(Numbers{0}, MemoryKind::Host);
  unsigned steps = 0;
};

}  // namespace

#define STEPPING_CASE(name, tags) TEST_CASE_METHOD(Stepping, name, tags)

STEPPING_CASE("a queue runs its launches in order", "[order]") {
  while (steps < 700) step(*queue);
  queue->finish();
  CHECK(stepsRanInOrder());
}

STEPPING_CASE("kernels, fills and large copies keep their order", "[order]") {
  constexpr size_t kCount = 1 << 19;
  unsigned* onDevice = allocate(kCount);
  unsigned* onHost = allocate(kCount, MemoryKind::Host);
  const std::byte zero{};
  queue->fill(onDevice, {&zero, 1}, kCount * 4);
  while (steps < 20) {
    launch(*queue, kernel, {}, onDevice + kCount - 1, ++steps);
    queue->copy(onHost, onDevice, kCount * 4);
    if (steps % 3 > 0) queue->fill(onDevice, {&zero, 1}, kCount * 4);
    if (steps % 3 > 1) launch(*queue, kernel, {}, onHost + kCount - 1, ++steps);
    queue->copy(onDevice, onHost, kCount * 4);
  }
  CHECK(download(onDevice + kCount - 1) == Numbers{afterSteps(steps)});
}

STEPPING_CASE("a marker is reached without a flush, and shows the writes before it", "[order]") {
  for (const bool timed : {false, true}) {
    step(*queue);
    queue->mark(timed)->wait();
    CHECK(stepsRanInOrder());
    step(*queue);
    for (const auto marker = queue->mark(timed); !marker->reached();) std::this_thread::yield();
    CHECK(stepsRanInOrder());
  }
}

STEPPING_CASE("queues take turns through markers that are dropped at once", "[order]") {
  const std::array queues{queue, &addQueue(Priority::High), &addQueue(Priority::Low)};
  for (const bool behindGate : {false, true}) {
    const auto gate = behindGate ? queue->gate() : nullptr;
    for (size_t turn = 0; turn < 300; ++turn) {
      step(*queues[turn % 3]);
      queues[(turn + 1) % 3]->waitFor(queues[turn % 3]->mark(turn % 7 == 0));
    }
    if (gate) gate->open();
    queue->finish();
    CHECK(stepsRanInOrder());
  }
}

STEPPING_CASE("a queue may do nothing but wait", "[order]") {
  Queue& waiting = addQueue();
  while (steps < 200) {
    step(*queue);
    waiting.waitFor(queue->mark(false));
  }
  waiting.finish();
  CHECK(stepsRanInOrder());
}

STEPPING_CASE("a busy queue's wait outlasts the marker and its successors", "[order]") {
  constexpr size_t kBytes = 16 << 20;
  Queue& busy = addQueue();
  char* scratch = allocate<char>(kBytes);
  const std::byte zero{};
  step(*queue);
  queue->finish();
  for (int round = 0; round < 100; ++round) busy.fill(scratch, {&zero, 1}, kBytes);
  for (int round = 0; round < 20; ++round) step(*queue);
  busy.waitFor(queue->mark(false));
  step(busy);
  for (int round = 0; round < 60; ++round) queue->mark(true)->wait();
  busy.finish();
  CHECK(stepsRanInOrder());
}

STEPPING_CASE("a marker stays reached while later ones come and go", "[order]") {
  const auto first = queue->mark(false);
  first->wait();
  for (int round = 0; round < 50; ++round) {
    step(*queue);
    queue->mark(false)->wait();
    CHECK(first->reached());
  }
}

STEPPING_CASE("destroying a queue waits for it, and its marker lives on", "[order]") {
  auto brief = device->makeQueue(Priority::Normal);
  while (steps < 20) step(*brief);
  const auto marker = brief->mark(true);
  brief.reset();
  CHECK(stepsRanInOrder());
  CHECK(marker->reached());
  queue->waitFor(marker);
  CHECK(marker->nanoseconds() == marker->nanoseconds());
}

STEPPING_CASE("gates hold back what follows them, until opened or destroyed", "[order]") {
  step(*queue);
  const auto before = queue->mark(false);
  auto first = queue->gate();
  step(*queue);
  const auto between = queue->mark(false);
  const auto second = queue->gate();
  step(*queue);
  const auto after = queue->mark(false);

  before->wait();
  second->open();
  std::this_thread::sleep_for(kPause);
  CHECK_FALSE(between->reached());
  CHECK_FALSE(after->reached());
  CHECK(*value == afterSteps(1));
  first.reset();
  after->wait();
  CHECK(stepsRanInOrder());
}

STEPPING_CASE("what follows a gate sees what the host wrote before opening it", "[order]") {
  unsigned* pinned = upload(Numbers{0}, MemoryKind::Host);
  const auto gate = queue->gate();
  queue->copy(value, pinned, sizeof *pinned);
  *pinned = 77;
  gate->open();
  queue->finish();
  CHECK(*value == 77);
}

STEPPING_CASE("a closed gate holds up no other queue", "[order]") {
  const auto gate = queue->gate();
  const auto held = queue->mark(false);
  for (int other = 0; other < 8; ++other) {
    Queue& free = addQueue();
    step(free);
    free.finish();
  }
  CHECK(stepsRanInOrder());
  CHECK_FALSE(held->reached());
}

CONTRACT_CASE("timed markers measure the time between them", "[order]") {
  using Clock = std::chrono::steady_clock;
  Queue& other = addQueue();
  const auto began = Clock::now();
  const auto start = queue->mark(true);
  start->wait();
  std::this_thread::sleep_for(kPause);
  const auto end = other.mark(true);
  end->wait();
  const auto around = Clock::now() - began;

  const uint64_t last = end->nanoseconds();
  const std::chrono::nanoseconds between(last - start->nanoseconds());
  CHECK(between >= kPause * 0.98);
  CHECK(between <= around * 1.02);
}

CONTRACT_CASE("threads launch one kernel on queues of their own", "[threads]") {
  constexpr unsigned kThreads = 6, kSteps = 200;
  Kernel& step = build("step");
  unsigned* values = upload(Numbers(kThreads));
  std::vector<std::jthread> threads;
  for (unsigned index = 0; index < kThreads; ++index) {
    threads.emplace_back([&, index] {
      const auto own = device->makeQueue(Priority::Normal);
      for (unsigned term = 1; term <= kSteps; ++term) {
        launch(*own, step, {}, values + index, term);
        if (term % 50 == 0) own->mark(true)->wait();
        if (term % 20 == 0) device->free(device->allocate(kMemoryKinds[term % 3], 100));
      }
    });
  }
  threads.clear();
  CHECK(download(values, kThreads) == Numbers(kThreads, afterSteps(kSteps)));
}

STEPPING_CASE("other threads finish a queue and open its gates while one submits", "[threads]") {
  std::vector<std::jthread> threads;
  for (int waiter = 0; waiter < 2; ++waiter) {
    threads.emplace_back([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        queue->flush();
        queue->finish();
        std::this_thread::yield();
      }
    });
  }
  while (steps < 300) {
    step(*queue);
    if (steps % 10 == 0) threads.emplace_back([gate = queue->gate()] { gate->open(); });
  }
  threads.clear();
  queue->finish();
  CHECK(stepsRanInOrder());
}
