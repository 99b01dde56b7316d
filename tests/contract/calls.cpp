// Every backend operation, judged without reading what the device wrote, so that these cases also
// run on a driver that only records commands.
#include <algorithm>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "contract/fixture.h"

using namespace contract;

TEST_CASE("every device is described, and opens", "[calls]") {
  for (const Candidate& candidate : candidates()) {
    const DeviceInfo& info = candidate.info;
    CAPTURE(info.name);
    CHECK_FALSE(info.name.empty());
    CHECK_FALSE(info.buildIdentity.empty());
    CHECK(info.multiprocessors > 0);
    CHECK(info.maxBlockThreads >= 256);
    CHECK(info.threadsPerMultiprocessor >= info.maxBlockThreads);
    CHECK(std::ranges::min(info.maxBlock) >= 64);
    CHECK(std::ranges::min(info.maxGrid) >= 65535);
    CHECK(info.sharedBytesPerBlock >= 32768);
    CHECK(info.maxAllocationBytes >= 128 << 20);
    CHECK(info.memoryBytes >= info.maxAllocationBytes);
    CHECK(info.target.argumentBytes >= 1024);
    CHECK(candidate.open()->info().buildIdentity == info.buildIdentity);
  }
}

CONTRACT_CASE("allocations are aligned, and one too large leaves the device usable", "[calls]") {
  for (const MemoryKind kind : kMemoryKinds) {
    CAPTURE(kind);
    CHECK(failureOf([&] { device->allocate(kind, size_t{1} << 50); }) == Failure::OutOfMemory);
    for (const size_t bytes : {1, 300, 70000}) {
      CHECK(reinterpret_cast<uintptr_t>(allocate<char>(bytes, kind)) % 256 == 0);
    }
  }
}

CONTRACT_CASE("the driver takes an allocation over 4 GB where it is offered", "[calls]") {
  constexpr size_t kBytes = (size_t{4} << 30) + 4096;
  if (info.maxAllocationBytes < kBytes) SKIP("the device has no room for over 4 GB");
  unsigned* start = allocate(kBytes / 4);
  launch(*queue, build("storeAt"), {}, start, long{kBytes / 4 - 1}, 7u);
  CHECK_NOTHROW(queue->finish());
}

CONTRACT_CASE("the driver takes every copy and fill", "[calls]") {
  constexpr size_t kBytes = 2 << 20;
  std::vector<char> ordinary(2 * kBytes);
  std::vector<char*> places{ordinary.data()};
  const std::array<uint8_t, 8> pattern{1, 2, 3, 4, 5, 6, 7, 8};
  for (const MemoryKind kind : kMemoryKinds) {
    places.push_back(allocate<char>(2 * kBytes, kind));
    for (const size_t width : {1, 2, 4, 8}) {
      const auto part = std::as_bytes(std::span(pattern).first(width));
      CHECK_NOTHROW(queue->fill(places.back(), part, width));
      CHECK_NOTHROW(queue->fill(places.back() + width, part, 88));
    }
  }
  for (char* to : places) {
    for (char* start : places) {
      char* from = start + kBytes;
      CHECK_NOTHROW(queue->copy(to + 1, from, 13));
      CHECK_NOTHROW(queue->copy(to, from, kBytes));
      CHECK_NOTHROW(queue->copyStrided({to, 64, 0}, {from, 37, 0}, {21, 5, 1}));
      CHECK_NOTHROW(queue->copyStrided({to, 64, 333}, {from, 37, 211}, {21, 5, 4}));
    }
  }
  CHECK_NOTHROW(queue->finish());
}

CONTRACT_CASE("the driver takes every hint", "[calls]") {
  const char* shared = allocate<char>(8192, MemoryKind::Shared);
  for (const Hint hint :
       {Hint::PreferDevice, Hint::PrefetchToDevice, Hint::PreferNeither, Hint::PrefetchToHost})
    CHECK_NOTHROW(queue->hint(hint, shared + 100, 5000));
  CHECK_NOTHROW(queue->finish());
}

CONTRACT_CASE("the driver takes every kind of kernel argument", "[calls]") {
  unsigned* values = allocate(1024);
  CHECK_NOTHROW(launch(*queue, build("empty"), {{3, 2, 2}, {4, 4, 4}}));
  CHECK_NOTHROW(launch(*queue, build("mixed"), {}, char{1}, Record{}, 2L, allocate<long>(3)));
  CHECK_NOTHROW(launch(*queue, build("follow"), {}, upload(std::vector{values})));
  Kernel& reverse = build("reverse");
  CHECK_NOTHROW(launch(*queue, reverse, oneBlock(64, 256), values, 64u));
  CHECK_NOTHROW(launch(*queue, reverse, oneBlock(64, 0), nullptr, 0u));
  Kernel& address = build("address", forAnyPointer());
  CHECK_NOTHROW(launch(*queue, address, {}, values + 1024, Record{}, values));
  CHECK_NOTHROW(launch(*queue, address, {}, &info, Record{}, values));
  CHECK_NOTHROW(queue->finish());
}

CONTRACT_CASE("the driver takes replays", "[calls]") {
  Kernel& step = build("step");
  unsigned* value = allocate(1);
  const auto recording = device->startRecording();
  for (unsigned term = 0; term < 20; ++term) record(*recording, step, value, term);
  for (int round = 0; round < 3; ++round) {
    CHECK_NOTHROW(queue->replay(*recording));
    CHECK_NOTHROW(queue->finish());
  }
}

CONTRACT_CASE("a kernel has limits, which its binary keeps", "[calls]") {
  const Kernel& built = build("rotate");
  CHECK(built.info().sharedBytes >= kRotatedCount * sizeof(unsigned));
  CHECK(built.info().maxBlockThreads >= 256);
  CHECK(built.info().maxBlockThreads <= info.maxBlockThreads);
  const auto loaded = device->load(built.binary(), imageOf("rotate", info.target).request);
  CHECK(loaded->info().sharedBytes == built.info().sharedBytes);
  CHECK(loaded->info().maxBlockThreads == built.info().maxBlockThreads);
  launch(*queue, *loaded, oneBlock(kRotatedCount), allocate(kRotatedCount));
  CHECK_NOTHROW(queue->finish());
}

CONTRACT_CASE("a block over the kernel's limit is refused, and one at it is not", "[calls]") {
  Kernel& empty = build("empty");
  const uint32_t limit = empty.info().maxBlockThreads;
  CHECK(failureOf([&] { launch(*queue, empty, {{1, 1, 1}, {limit / 2, 4, 1}}); }) ==
        Failure::OutOfResources);
  launch(*queue, empty, oneBlock(limit));
  CHECK_NOTHROW(queue->finish());
}

CONTRACT_CASE("code that cannot be built is refused", "[calls]") {
  Image image = imageOf("empty", info.target);
  const std::string junk(200, 'j');
  CHECK(failureOf([&] { device->load(junk, image.request); }) == Failure::BuildFailed);
  image.request.entryPoint = "absent";
  CHECK(failureOf([&] { device->build(image.code, image.request); }) == Failure::BuildFailed);
}

CONTRACT_CASE("a device builds doubles if it has them, and else gives its build log", "[calls]") {
  if (info.hasDoubles) {
    CHECK_NOTHROW(build("square"));
  } else {
    using Catch::Matchers::ContainsSubstring;
    CHECK_THROWS_WITH(build("square"), ContainsSubstring("double", Catch::CaseSensitive::No));
  }
}

CONTRACT_CASE("the driver takes markers, waits and gates on queues of each priority", "[calls]") {
  Kernel& empty = build("empty");
  std::shared_ptr<Marker> last = queue->mark(false);
  for (const Priority priority : {Priority::Low, Priority::Normal, Priority::High}) {
    Queue& next = addQueue(priority);
    next.waitFor(last);
    const auto gate = next.gate();
    for (int round = 0; round < 300; ++round) {
      launch(next, empty, {});
      if (round % 2) last = next.mark(true);
    }
    gate->open();
    next.flush();
  }
  last->wait();
  CHECK(last->reached());
  CHECK(last->nanoseconds() == last->nanoseconds());
}
