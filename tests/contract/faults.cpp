// A driver that runs out of memory or loses its device. Only the simulated driver can be told to,
// so these cases are hidden unless asked for. It also ends the run if a failure leaks anything.
#include <thread>

#include "contract/fixture.h"
#include "contract/injected.h"

using namespace contract;

namespace {

constexpr std::array kFaults{std::pair{"out-of-memory", Failure::OutOfMemory},
                             std::pair{"device-lost", Failure::DeviceLost}};

// Uses most of the backend, and checks its result unless it throws.
void work() {
  constexpr size_t kCount = 1 << 18;
  Fixture fixture;
  Queue& first = *fixture.queue;
  Queue& second = fixture.addQueue();
  Kernel& step = fixture.build("step");
  unsigned* onDevice = fixture.allocate(kCount);
  unsigned* onHost = fixture.allocate(kCount, MemoryKind::Host);
  const std::byte zero{};
  first.fill(onDevice, {&zero, 1}, kCount * 4);
  launch(first, step, {}, onDevice, 1u);
  const auto gate = first.gate();
  launch(first, step, {}, onDevice, 2u);
  const auto marker = first.mark(true);
  second.waitFor(marker);
  launch(second, step, {}, onDevice, 3u);
  second.copy(onHost, onDevice, kCount * 4);
  gate->open();
  second.finish();
  CHECK(*onHost == afterSteps(3));
}

}  // namespace

TEST_CASE("a fault in any call is reported as what it is, and never hangs", "[.][faults]") {
  for (const auto& [fault, expected] : kFaults) {
    int reported = 0;
    // Faults in the last few calls, which only clean up, go unreported.
    for (int call = 1; call <= reported + 10; ++call) {
      CAPTURE(fault, call);
      const Injected injected(fault, " ze ", call);
      const std::optional<Failure> failure = failureOf(work);
      CHECK(failure.value_or(expected) == expected);
      reported += failure.has_value();
    }
    CHECK(reported > 25);
  }
}

TEST_CASE("a fault in a replay is reported, and leaves nothing running", "[.][faults]") {
  const auto replay = [] {
    Fixture fixture;
    Kernel& empty = fixture.build("empty");
    const auto recording = fixture.device->startRecording();
    for (int count = 0; count < 16; ++count) record(*recording, empty);
    fixture.queue->replay(*recording);
    fixture.queue->finish();
  };
  // The barriers before the list, and after it, are the 18th and the 19th.
  for (const char* call :
       {"zeCommandQueueCreate 1", "zeFenceCreate 1", "zeCommandListAppendLaunchKernel 5",
        "zeCommandListClose 1", "zeCommandListAppendBarrier 18", "zeCommandQueueExecute 1",
        "zeCommandListAppendBarrier 19"}) {
    for (const auto& [fault, expected] : kFaults) {
      CAPTURE(fault, call);
      const Injected injected(fault, ' ', call);
      CHECK(failureOf(replay) == expected);
    }
  }
}

TEST_CASE("a device is usable after running out of memory", "[.][faults]") {
  for (const char* call : {"zeMemAllocDevice", "zeContextMakeMemoryResident"}) {
    const Injected injected("out-of-memory ", call, " 1");
    Fixture fixture;
    CHECK(failureOf([&] { fixture.allocate(1); }) == Failure::OutOfMemory);
    CHECK(fixture.download(fixture.upload(Numbers{5})) == Numbers{5});
  }
}

TEST_CASE("a lost device fails every wait and command from then on", "[.][faults]") {
  const Injected injected("device-lost zeCommandListAppendLaunchKernel 1");
  Fixture fixture;
  Kernel& empty = fixture.build("empty");
  const auto gate = fixture.queue->gate();
  launch(*fixture.queue, empty, {});
  const auto marker = fixture.queue->mark(false);
  std::optional<Failure> ofWaiter;
  std::jthread waiter([&] { ofWaiter = failureOf([&] { marker->wait(); }); });
  gate->open();
  waiter.join();
  CHECK(ofWaiter == Failure::DeviceLost);
  CHECK(failureOf([&] { marker->reached(); }) == Failure::DeviceLost);
  CHECK(failureOf([&] { fixture.queue->finish(); }) == Failure::DeviceLost);
  CHECK(failureOf([&] { launch(*fixture.queue, empty, {}); }) == Failure::DeviceLost);
  CHECK(failureOf([&] { fixture.allocate(1); }) == Failure::DeviceLost);
}
