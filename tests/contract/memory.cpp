// Allocations, copies and fills.
#include <algorithm>
#include <cstring>

#include "contract/fixture.h"

using namespace contract;

namespace {

using Bytes = std::vector<unsigned char>;

constexpr size_t kFourGigabytes = size_t{1} << 32;

Bytes scrambledBytes(size_t count) {
  Bytes bytes;
  for (const unsigned number : scrambled(count)) bytes.push_back(number >> 24);
  return bytes;
}

}  // namespace

CONTRACT_CASE("copies of any size and offset pass through every kind of memory", "[memory]") {
  for (const size_t size : {1, 4099, (2 << 20) + 5}) {
    const Bytes original = scrambledBytes(size);
    for (const MemoryKind first : kMemoryKinds) {
      for (const MemoryKind second : kMemoryKinds) {
        CAPTURE(size, first, second);
        auto* one = allocate<unsigned char>(size + 1, first) + 1;
        auto* two = allocate<unsigned char>(size + 3, second) + 3;
        queue->copy(one, original.data(), size);
        queue->copy(two, one, size);
        CHECK((download(two, size) == original));
      }
    }
  }
}

CONTRACT_CASE("a copy between ordinary host buffers is in order", "[memory]") {
  const Numbers original = scrambled(100);
  Numbers between(100), last(100);
  queue->copy(between.data(), upload(original), 400);
  queue->copy(last.data(), between.data(), 400);
  queue->finish();
  CHECK(last == original);
}

CONTRACT_CASE("the host and kernels share pinned and shared memory", "[memory]") {
  Kernel& step = build("step");
  for (const MemoryKind kind : {MemoryKind::Host, MemoryKind::Shared}) {
    unsigned* value = allocate(1, kind);
    *value = 2;
    launch(*queue, step, {}, value, 5u);
    queue->finish();
    CHECK(*value == 2 * kStepFactor + 5);
  }
}

CONTRACT_CASE("kernels can use atomics on shared memory", "[memory]") {
  unsigned* counter = allocate(1, MemoryKind::Shared);
  *counter = 0;
  launch(*queue, build("count"), {{7, 1, 1}, {64, 1, 1}}, counter);
  queue->finish();
  CHECK(*counter == 7 * 64);
}

CONTRACT_CASE("a fill repeats its pattern, and keeps to its range", "[memory]") {
  for (const MemoryKind kind : kMemoryKinds) {
    for (const size_t width : {1, 2, 4, 8}) {
      const size_t margin = width;  // so that the start is aligned to no more than the pattern
      for (const size_t repeats : {1, 1237}) {
        for (const Bytes& pattern : {scrambledBytes(width), Bytes(width, 0x5a)}) {
          CAPTURE(kind, width, repeats, pattern);
          Bytes expected(width * repeats + 2 * margin, 0xee);
          unsigned char* start = upload(expected, kind);
          Bytes shortLived = pattern;
          queue->fill(start + margin, std::as_bytes(std::span(shortLived)), width * repeats);
          std::ranges::fill(shortLived, 0);
          for (size_t index = 0; index < width * repeats; ++index) {
            expected[margin + index] = pattern[index % width];
          }
          CHECK((download(start, expected.size()) == expected));
        }
      }
    }
  }
}

CONTRACT_CASE("a strided copy moves its rows and nothing else", "[memory]") {
  // Neither side's slice pitch is a multiple of its row pitch.
  constexpr size_t kFromRow = 37, kFromSlice = 211, kToRow = 64, kToSlice = 333, kBytes = 2000;
  Bytes source = scrambledBytes(kBytes);
  unsigned char* sourceOnDevice = upload(source);
  for (const Extent extent : {Extent{21, 1, 1}, {21, 5, 1}, {21, 1, 4}, {37, 5, 4}, {1, 3, 2}}) {
    Bytes expected(kBytes);
    for (size_t slice = 0; slice < extent.slices; ++slice) {
      for (size_t row = 0; row < extent.rows; ++row) {
        std::memcpy(&expected[3 + slice * kToSlice + row * kToRow],
                    &source[1 + slice * kFromSlice + row * kFromRow], extent.rowBytes);
      }
    }
    for (unsigned char* from : {source.data(), sourceOnDevice}) {
      CAPTURE(extent.rowBytes, extent.rows, extent.slices, from == sourceOnDevice);
      Bytes onHost(kBytes);
      unsigned char* onDevice = upload(onHost);
      for (unsigned char* to : {onHost.data(), onDevice}) {
        queue->copyStrided({to + 3, kToRow, kToSlice}, {from + 1, kFromRow, kFromSlice}, extent);
      }
      CHECK((download(onDevice, kBytes) == expected));
      CHECK((onHost == expected));
    }
  }
}

CONTRACT_CASE("an allocation over 4 GB works to its end", "[memory]") {
  constexpr size_t kFar = kFourGigabytes / sizeof(unsigned) + 16;
  if (info.maxAllocationBytes < 2 * kFourGigabytes - (1 << 30)) {
    SKIP("the device has no room for an allocation over 4 GB");
  }
  unsigned* start = allocate(kFar + 4);
  const unsigned nine = 9;
  // Where a 32-bit offset would land instead.
  queue->fill(start + 16, std::as_bytes(std::span(&nine, 1)), 16);
  queue->fill(start + kFar, std::as_bytes(std::span(&nine, 1)), 16);
  launch(*queue, build("storeAt"), {}, start, long{kFar + 1}, 7u);
  CHECK(download(start + kFar, 4) == Numbers{9, 7, 9, 9});

  const size_t farPitch = (kFar - 16) * sizeof(unsigned);
  Numbers rows(4), slices(4), quarters(5);
  queue->copyStrided({rows.data(), 8, 16}, {start + 16, farPitch, 2 * farPitch}, {8, 2, 1});
  queue->copyStrided({slices.data(), 4, 8}, {start + 16, 4, farPitch}, {4, 2, 2});
  queue->copyStrided({quarters.data(), 4, 20}, {start + 17, farPitch / 4, 2 * farPitch}, {4, 5, 1});
  queue->finish();
  CHECK(rows == Numbers{9, 9, 9, 7});
  CHECK(slices == Numbers{9, 9, 9, 7});
  CHECK(quarters.back() == 7);
}

CONTRACT_CASE("a device uses the memory of another that it says it reaches", "[memory]") {
  if (candidates().size() < 2) SKIP("there is only one device");
  Fixture other(1);
  Kernel& follow = other.build("follow");
  for (const MemoryKind kind : kMemoryKinds) {
    unsigned* before = upload(Numbers{41}, kind);
    if (!other.device->reaches(*device, kind)) continue;
    CAPTURE(kind);
    unsigned* after = upload(Numbers{6}, kind);
    launch(*other.queue, follow, oneBlock(2), other.upload(std::vector{before, after}));
    CHECK(other.download(before) == Numbers{42});
    CHECK(other.download(after) == Numbers{7});
  }
}
