// What is particular to the Level Zero backend.
#include "backend/level_zero/clock.h"
#include "backend/sharing.h"
#include "contract/fixture.h"
#include "contract/injected.h"
#include "contract/raw_level_zero.h"

using namespace contract;
using namespace std::chrono_literals;

namespace {

// Whether the action reaches the simulated driver's `call` for the Nth time.
bool reachesCall(const std::string& callAndCount, const std::function<void(Fixture&)>& action) {
  const Injected injected("out-of-memory ", callAndCount);
  Fixture fixture;
  return failureOf([&] { action(fixture); }).has_value();
}

}  // namespace

TEST_CASE("a device's clock counts wraps, whatever order it is read in", "[clock]") {
  constexpr uint64_t kTick = 80, kNoise = 0xabcd;
  const level_zero::DeviceClock::HostTime start(100h);
  level_zero::DeviceClock clock(32, kTick);  // wraps every 344 s
  const auto read = [&](std::chrono::nanoseconds taken, std::chrono::seconds hostError) {
    const auto ticks = static_cast<uint32_t>(0xffff'ff00 + taken.count() / int64_t{kTick});
    return clock.nanoseconds(ticks | kNoise * ticks << 32, start + taken + hostError);
  };
  const uint64_t first = read(0s, 0s);
  CHECK(read(1ms, 0s) - first == 1'000'000);
  CHECK(read(300s, -100s) - first == 300'000'000'000);
  CHECK(read(5h, -20s) - first == 18'000'000'000'000);
  CHECK(first - read(-2h, -1s) == 7'200'000'000'000);
  CHECK(read(0s, 0s) == first);
}

TEST_CASE("a timer's resolution may be a period or a frequency", "[clock]") {
  CHECK(level_zero::nanosecondsPerTick(80) == 80);
  CHECK(level_zero::nanosecondsPerTick(12'500'000) == 80);
}

TEST_CASE("a long recording is filled in once, and a short one never", "[.][simulated]") {
  const auto replays = [](int launches) {
    return [=](Fixture& fixture) {
      Kernel& empty = fixture.build("empty");
      const auto recording = fixture.device->startRecording();
      for (int count = 0; count < launches; ++count) record(*recording, empty);
      for (int round = 0; round < 4; ++round) {
        fixture.queue->replay(*recording);
        // The fence may trail the stream, and then the next round takes a second list.
        fixture.queue->finish();
      }
    };
  };
  CHECK(reachesCall("zeCommandQueueExecuteCommandLists 4", replays(16)));
  CHECK_FALSE(reachesCall("zeCommandListClose 4", replays(16)));
  CHECK_FALSE(reachesCall("zeCommandListClose 1", replays(3)));
}

CONTRACT_CASE("a list that cannot be a stream is refused", "[.][recent]") {
  const NativeHandles handles = device->interop().handles();
  const auto refuses = [&](ze_command_list_handle_t list) {
    const auto failure = failureOf([&] { device->interop().adoptQueue(list); });
    CHIP_ZE(zeCommandListDestroy, list);
    return failure == Failure::InvalidArgument;
  };
  RawLevelZero raw;
  CHECK(refuses(raw.list()));
  raw.context = static_cast<ze_context_handle_t>(handles.context);
  CHECK_FALSE(refuses(raw.list()));

  const ze_command_list_desc_t ofList{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, nullptr,
                                      raw.device.compute.ordinal};
  ze_command_list_handle_t regular = nullptr;
  CHIP_ZE(zeCommandListCreate, raw.context, raw.device.handle, &ofList, &regular);
  CHECK(refuses(regular));
  raw.device.compute.ordinal = 0;  // of the simulator's copy engines
  CHECK(refuses(raw.list()));
}

TEST_CASE("a hint that is not the start of a page is dropped", "[.][recent]") {
  Fixture fixture;
  VirtualMemory& means = *fixture.device->virtualMemory();
  void* start = means.reserve(means.granularity(), reinterpret_cast<void*>(0x7000'1234));
  CHECK(reinterpret_cast<uintptr_t>(start) % means.granularity() == 0);
  means.unreserve(start, means.granularity());
}

TEST_CASE("events are reused", "[.][simulated]") {
  const auto launchAndWait = [](Fixture& fixture) {
    Kernel& empty = fixture.build("empty");
    Queue& other = fixture.addQueue();
    for (int round = 0; round < 300; ++round) {
      launch(*fixture.queue, empty, {});
      other.waitFor(fixture.queue->mark(true));
      other.finish();
    }
  };
  CHECK(reachesCall("zeEventCreate 1", launchAndWait));
  CHECK_FALSE(reachesCall("zeEventCreate 64", launchAndWait));
}

TEST_CASE("a launch on an in-order list uses no event", "[.][recent]") {
  CHECK_FALSE(reachesCall("zeEvent 1", [](Fixture& fixture) {
    Kernel& empty = fixture.build("empty");
    for (int round = 0; round < 50; ++round) launch(*fixture.queue, empty, {});
  }));
}

TEST_CASE("queues that take turns share a list for each engine", "[.][simulated]") {
  const auto launchOnEach = [](bool waits) {
    return [=](Fixture& fixture) {
      Kernel& empty = fixture.build("empty");
      for (int count = 0; count < 6; ++count) {
        Queue& queue = fixture.addQueue();
        launch(queue, empty, {});
        if (waits) queue.finish();
      }
    };
  };
  CHECK_FALSE(reachesCall("zeCommandListCreateImmediate 3", launchOnEach(true)));
  CHECK(reachesCall("zeCommandListCreateImmediate 6", launchOnEach(false)));
}

CONTRACT_CASE("events outlive the queues that signalled them", "[.][simulated]") {
  std::vector<std::shared_ptr<Marker>> markers;
  for (int round = 0; round < 3; ++round) {
    std::vector<std::unique_ptr<Queue>> queues(40);
    for (std::unique_ptr<Queue>& one : queues) {
      one = device->makeQueue(Priority::Normal);
      markers.push_back(one->mark(true));
      one->mark(true);
      one->mark(true);
    }
  }
  for (const std::shared_ptr<Marker>& marker : markers) CHECK(marker->reached());
}

CONTRACT_CASE("the driver's figure for free memory counts every context", "[.][recent]") {
  const size_t before = device->freeBytes();
  Fixture other;
  other.allocate<char>(1 << 20);
  CHECK(before - device->freeBytes() == 1 << 20);
}

TEST_CASE("only a large copy across the bus takes a copy engine", "[.][simulated]") {
  const auto needsSecondList = [](MemoryKind from, size_t bytes) {
    return reachesCall("zeCommandListCreateImmediate 2", [&](Fixture& fixture) {
      launch(*fixture.queue, fixture.build("empty"), {});
      fixture.queue->copy(fixture.allocate(bytes), fixture.allocate(bytes, from), bytes);
    });
  };
  CHECK(needsSecondList(MemoryKind::Host, 1 << 20) == !candidates()[0].info.integrated);
  CHECK_FALSE(needsSecondList(MemoryKind::Host, 4096));
  CHECK_FALSE(needsSecondList(MemoryKind::Device, 1 << 20));
}

TEST_CASE("each tile or GPU is a device", "[.][simulated]") {
  REQUIRE(candidates().size() == 2);
  CHECK(candidates()[0].info.uuid != candidates()[1].info.uuid);
  CHECK(Fixture(1).device->reaches(*Fixture(0).device, MemoryKind::Host));
}
