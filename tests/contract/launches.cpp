// Building kernels, and what a launch hands them.
#include <algorithm>
#include <cmath>

#include "contract/fixture.h"

using namespace contract;

CONTRACT_CASE("a launch covers a three-dimensional grid", "[launch]") {
  Kernel& kernel = build("coordinates");
  for (const Shape shape : {Shape{{2, 3, 4}, {5, 3, 2}}, Shape{{3, 1, 2}, {2, 7, 1}}}) {
    const auto [blocksX, blocksY, blocksZ] = shape.blocks;
    const auto [width, height, depth] = shape.threads;
    Numbers expected;
    for (unsigned block = 0; block < blocksX * blocksY * blocksZ; ++block) {
      for (unsigned thread = 0; thread < width * height * depth; ++thread) {
        expected.push_back(packCoordinates(block % blocksX, block / blocksX % blocksY,
                                           block / blocksX / blocksY, thread % width,
                                           thread / width % height, thread / width / height));
      }
    }
    unsigned* out = allocate(expected.size());
    launch(*queue, kernel, shape, out);
    CHECK(download(out, expected.size()) == expected);
  }
}

CONTRACT_CASE("arguments are read before the launch returns, even behind a gate", "[launch]") {
  Kernel& mixed = build("mixed");
  long* out = allocate<long>(6);
  launch(*queue, mixed, {}, char{3}, Record{100, {20, 0, 0, 0, 1}}, 1L << 40, out);
  const auto gate = queue->gate();
  launch(*queue, mixed, {}, char{4}, Record{200, {30, 0, 0, 0, 2}}, -5L, out + 3);
  launch(addQueue(), mixed, {}, char{0}, Record{}, 0L, allocate<long>(3));
  gate->open();
  CHECK(download(out, 6) == std::vector<long>{3, 121, 1L << 40, 4, 232, -5});
}

CONTRACT_CASE("dynamic shared memory has the size of each launch, which may be zero", "[launch]") {
  Kernel& reverse = build("reverse");
  for (const unsigned count : {8, 0, 128}) {
    Numbers expected = scrambled(128);
    unsigned* values = upload(expected);
    launch(*queue, reverse, oneBlock(128, count * sizeof(unsigned)), values, count);
    std::reverse(expected.begin(), expected.begin() + count);
    CHECK(download(values, 128) == expected);
  }
}

CONTRACT_CASE("a kernel follows pointers into every kind of memory, old and new", "[launch]") {
  std::vector table{upload(Numbers{0})};
  Kernel& follow = build("follow");
  for (const MemoryKind kind : kMemoryKinds) {
    table.push_back(upload(Numbers{0}, kind));
    launch(*queue, follow, oneBlock(table.size()), upload(table));
  }
  Numbers counts;
  for (const unsigned* count : table) counts.push_back(download(count)[0]);
  CHECK(counts == Numbers{3, 3, 2, 1});
}

CONTRACT_CASE("a pointer argument keeps its value, wherever it points", "[launch]") {
  const chip::code::Variant variant = forAnyPointer();
  const Image image = imageOf("address", info.target, variant);
  const auto loaded = device->load(build("address", variant).binary(), image.request);
  const char* inside = allocate<char>(4096);
  const char onStack = 0;
  auto** out = allocate<const char*>(1);
  for (const char* pointer : {inside + 5, inside + 4096, static_cast<const char*>(nullptr),
                              &onStack, reinterpret_cast<const char*>(0x1234), inside}) {
    launch(*queue, *loaded, {}, pointer, Record{.tag = 2}, out);
    CHECK(reinterpret_cast<uintptr_t>(download(out)[0]) ==
          reinterpret_cast<uintptr_t>(pointer) + 2);
  }
}

CONTRACT_CASE("a kernel reaches an allocation from a pointer to its end, or before it",
              "[launch]") {
  for (const MemoryKind kind : kMemoryKinds) {
    for (const long offset : {1024, -1}) {
      CAPTURE(kind, offset);
      unsigned* values = allocate(1024, kind);
      // Only the OpenCL backend pads device memory, so that its end is inside it.
      const bool isOutside = offset < 0 || info.api == Api::LevelZero;
      Kernel& storeAt = build("storeAt", isOutside ? forAnyPointer() : chip::code::Variant{});
      launch(*queue, storeAt, {}, values, 5L, 6u);
      launch(*queue, storeAt, {}, values + offset, 5 - offset, 7u);
      CHECK(download(values + 5) == Numbers{7});
    }
  }
}

CONTRACT_CASE("single-precision division and square root are correctly rounded", "[launch]") {
  constexpr size_t kCount = 4096;
  std::vector<float> values;
  for (const unsigned number : scrambled(3 * kCount)) values.push_back(float(number | 1) / 4096);
  float* onDevice = upload(values);
  launch(*queue, build("divide"), {{kCount / 64, 1, 1}, {64, 1, 1}}, onDevice);
  for (size_t index = 0; index < values.size(); index += 3) {
    values[index + 2] = std::sqrt(values[index]);
    values[index] /= values[index + 1];
  }
  CHECK((download(onDevice, values.size()) == values));
}

CONTRACT_CASE("a binary runs on a device that was opened later", "[launch]") {
  const std::string binary = build("rotate").binary();
  Fixture later(candidates().size() - 1);
  if (later.info.buildIdentity != info.buildIdentity) SKIP("the devices are not alike");
  const auto rotate = later.device->load(binary, imageOf("rotate", info.target).request);
  Numbers expected = scrambled(kRotatedCount);
  unsigned* values = later.upload(expected);
  launch(*later.queue, *rotate, oneBlock(kRotatedCount), values);
  std::ranges::rotate(expected, expected.begin() + 1);
  CHECK(later.download(values, kRotatedCount) == expected);
}
