#include <unistd.h>

#include <algorithm>

#include "conformance/fixture.h"

namespace {

using Byte = unsigned char;

#define EVERY_MEMORY \
  GENERATE(Memory::Device, Memory::Pinned, Memory::Managed, Memory::Registered, Memory::Pageable)

// Its period is no power of two, so a misplaced piece shows.
std::vector<Byte> pattern(size_t bytes) {
  std::vector<Byte> values(bytes);
  for (size_t i = 0; i < bytes; ++i) values[i] = 1 + i % 251;
  return values;
}

// Calls visit(x, y, z) for each byte.
void forEach(const hipExtent& extent, const std::function<void(size_t, size_t, size_t)>& visit) {
  for (size_t i = 0; i < extent.width * extent.height * extent.depth; ++i)
    visit(i % extent.width, i / extent.width % extent.height, i / extent.width / extent.height);
}

}  // namespace

TEST_CASE("A copy joins any two kinds of memory", "[copies]") {
  const size_t bytes = GENERATE(1, 1001);
  const Buffer<Byte> from(pattern(bytes + 3), EVERY_MEMORY), to(bytes + 2, EVERY_MEMORY);
  const Stream stream;
  OK(GENERATE(true, false) ? hipMemcpy(to + 1, from + 3, bytes, hipMemcpyDefault)
                           : hipMemcpyAsync(to + 1, from + 3, bytes, hipMemcpyDefault, stream));
  std::vector<Byte> expected(bytes + 2);
  std::copy_n(pattern(bytes + 3).begin() + 3, bytes, expected.begin() + 1);
  CHECK(to.values() == expected);
}

TEST_CASE("Large pageable copies arrive whole", "[copies]") {
  const std::vector<Byte> values = pattern((19 << 20) + 5);
  const Buffer<Byte> first(values.size()), second(values.size());
  std::vector<Byte> result(values.size());
  OK(hipMemcpyHtoD(first, values.data(), values.size()));
  OK(hipMemcpyDtoD(second, first, values.size()));
  OK(hipMemcpyDtoH(result.data(), second, values.size()));
  CHECK((result == values));
}

TEST_CASE("An asynchronous copy has finished with pageable memory when it returns", "[copies]") {
  const std::vector<Byte> original = pattern(GENERATE(100, 9 << 20));
  std::vector<Byte> host = original;
  const Buffer<Byte> device(host.size()), other(host.size());
  const Buffer<unsigned> delay;
  const Stream stream;
  OK(launch(mixInto, {stream}, delay, delay, 1'000'000));
  OK(hipMemcpyHtoDAsync(device, host.data(), host.size(), stream));
  std::ranges::fill(host, 0);
  OK(hipMemcpyDtoDAsync(other, device, host.size(), stream));
  OK(hipMemcpyDtoHAsync(host.data(), other, host.size(), stream));
  CHECK((host == original));
}

TEST_CASE("A synchronous copy reads pageable memory after the work before it", "[copies]") {
  int source = 1;
  const Buffer device;
  const auto writeLate = [](void* value) {
    usleep(20'000);
    *static_cast<int*>(value) = 2;
  };
  const Stream stream;
  OK(hipLaunchHostFunc(GENERATE(true, false) ? stream.handle : nullptr, writeLate, &source));
  OK(hipMemcpy(device, &source, sizeof source, hipMemcpyHostToDevice));
  CHECK(device.value() == 2);
}

TEST_CASE("Pinned copies and small uploads do not wait for the stream", "[copies]") {
  const Buffer device, pinned(1, Memory::Pinned);
  const Stream stream;
  const int value = 12;
  Hold hold(stream);
  OK(hipMemcpyAsync(device, &value, sizeof value, hipMemcpyHostToDevice, stream));
  OK(hipMemcpyAsync(pinned, device, sizeof value, hipMemcpyDeviceToHost, stream));
  CHECK(pinned[0] == 0);
  hold.release();
  OK(hipStreamSynchronize(stream));
  CHECK(pinned[0] == 12);
}

TEST_CASE("Overlapping sides copy as memmove does", "[copies]") {
  const Buffer values(counting(6));
  OK(hipMemcpy(values + 1, values, 4 * sizeof(int), hipMemcpyDeviceToDevice));
  CHECK(values.values() == std::vector{0, 0, 1, 2, 3, 5});
}

TEST_CASE("Pitched copies move a box and nothing else", "[copies]") {
  const hipExtent box = GENERATE(hipExtent{13, 7, 1}, hipExtent{16, 5, 3});
  const hipPos fromAt{16, 2, box.depth - 1}, toAt{4, 1, 0};
  const Buffer<Byte> from(pattern(48 * 10 * 5),
                          GENERATE(Memory::Device, Memory::Pinned, Memory::Pageable));
  const Buffer<Byte> to(32 * 9 * 3, GENERATE(Memory::Device, Memory::Pinned, Memory::Pageable));
  const Stream stream;
  const int form = GENERATE(0, 1, 2, 3);
  const hipMemcpy3DParms runtime{nullptr,         fromAt, {from, 48, 48, 10}, nullptr, toAt,
                                 {to, 32, 32, 9}, box,    hipMemcpyDefault};
  const HIP_MEMCPY3D driver{
      fromAt.x,  fromAt.y,   fromAt.z, 0, hipMemoryTypeUnified, nullptr, from, nullptr, 48, 10,
      toAt.x,    toAt.y,     toAt.z,   0, hipMemoryTypeUnified, nullptr, to,   nullptr, 32, 9,
      box.width, box.height, box.depth};
  const hip_Memcpy2D flat{fromAt.x,  fromAt.y,  hipMemoryTypeUnified, nullptr, from, nullptr, 48,
                          toAt.x,    toAt.y,    hipMemoryTypeUnified, nullptr, to,   nullptr, 32,
                          box.width, box.height};
  if (form == 0) OK(hipMemcpy3D(&runtime));
  if (form == 1) OK(hipDrvMemcpy3DAsync(&driver, stream));
  if (form == 2) OK(box.depth > 1 ? hipMemcpy3DAsync(&runtime, stream) : hipMemcpyParam2D(&flat));
  if (form == 3)
    OK(box.depth > 1 ? hipDrvMemcpy3D(&driver)
                     : hipMemcpy2DAsync(to + 36, 32, from + 112, 48, box.width, box.height,
                                        hipMemcpyDefault, stream));

  const std::vector<Byte> source = pattern(from.bytes());
  std::vector<Byte> expected(to.bytes());
  forEach(box, [&](size_t x, size_t y, size_t z) {
    expected[((z + toAt.z) * 9 + y + toAt.y) * 32 + x + toAt.x] =
        source[((z + fromAt.z) * 10 + y + fromAt.y) * 48 + x + fromAt.x];
  });
  CHECK(to.values() == expected);
}

TEST_CASE("A large pitched allocation makes a round trip", "[copies]") {
  constexpr size_t kWidth = 3001, kHeight = 2500;
  const std::vector<Byte> values = pattern(kWidth * kHeight);
  std::vector<Byte> result(values.size());
  Byte* device = nullptr;
  size_t pitch = 0;
  OK(hipMallocPitch(&device, &pitch, kWidth, kHeight));
  CHECK((pitch >= kWidth && pitch % properties().texturePitchAlignment == 0));
  OK(hipMemcpy2D(device, pitch, values.data(), kWidth, kWidth, kHeight, hipMemcpyHostToDevice));
  OK(hipMemcpy2D(result.data(), kWidth, device, pitch, kWidth, kHeight, hipMemcpyDeviceToHost));
  CHECK((result == values));
  OK(hipFree(device));
}

TEST_CASE("Memsets of each width write just their range", "[copies]") {
  const Buffer<Byte> bytes(
      32, GENERATE(Memory::Device, Memory::Pinned, Memory::Managed, Memory::Registered));
  const Stream stream;
  OK(hipMemset(bytes + 1, 0x1ab, 2));
  OK(hipMemsetD8Async(bytes + 3, 7, 1, stream));
  OK(hipMemsetD16(bytes + 6, 0x0102, 3));
  OK(hipMemsetD32Async(bytes + 16, 0x01020304, 3, stream));
  OK(hipMemset(nullptr, 0, 0));
  CHECK(bytes.values() == std::vector<Byte>{0, 0xab, 0xab, 7, 0, 0, 2, 1, 2, 1, 2, 1, 0, 0, 0, 0,
                                            4, 3,    2,    1, 4, 3, 2, 1, 4, 3, 2, 1, 0, 0, 0, 0});
}

TEST_CASE("Short memsets and copies in the device keep their bounds and their order", "[copies]") {
  const size_t bytes = GENERATE(1, 4, 1028, 4096, 4097, 1 << 20, (1 << 20) + 4);
  const size_t offset = GENERATE(1, 4);
  const Buffer<Byte> first(bytes + 8), second(bytes + 8);
  const Stream stream;
  const Event start, stop;
  // Enough of them to change queues, where a driver times markers in a queue of their own.
  OK(hipEventRecord(start, stream));
  for (int value = 250; value <= 255; ++value) {
    OK(hipMemsetAsync(first + offset, value, bytes, stream));
    OK(hipMemcpyAsync(second + 4, first + offset, bytes, hipMemcpyDeviceToDevice, stream));
  }
  OK(hipEventRecord(stop, stream));
  for (const auto& [buffer, place] : {std::pair(&first, offset), std::pair(&second, size_t{4})}) {
    std::vector<Byte> expected(bytes + 8);
    std::fill_n(&expected[place], bytes, 255);
    CHECK((buffer->values() == expected));
  }
  float milliseconds = -1;
  OK(hipEventElapsedTime(&milliseconds, start, stop));
  CHECK(milliseconds > 0);
}

TEST_CASE("A long memset of odd length stops at its end", "[copies]") {
  const Buffer<Byte> bytes((3 << 20) + 8, GENERATE(Memory::Device, Memory::Pinned));
  OK(hipMemset(bytes, 6, bytes.bytes() - 3));
  std::vector<Byte> expected(bytes.bytes() - 3, 6);
  expected.resize(bytes.bytes());
  CHECK((bytes.values() == expected));
}

TEST_CASE("Pitched memsets spare the padding", "[copies]") {
  const hipExtent box{11, 13, GENERATE(size_t{1}, size_t{5})};
  const Buffer<Byte> bytes(16 * 14 * 6, GENERATE(Memory::Device, Memory::Pinned));
  OK(box.depth == 1 ? hipMemset2D(bytes, 16, 9, box.width, box.height)
                    : hipMemset3D({bytes, 16, 16, 14}, 9, box));
  std::vector<Byte> expected(bytes.bytes());
  forEach(box, [&](size_t x, size_t y, size_t z) { expected[(z * 14 + y) * 16 + x] = 9; });
  CHECK(bytes.values() == expected);
}

TEST_CASE("A copy or memset that leaves its allocation does nothing", "[copies]") {
  const Buffer<Byte> device(100), neighbour(100);
  std::vector<Byte> host(400, 5);
  INVALID(hipMemcpy(device, host.data(), 101, hipMemcpyHostToDevice));
  INVALID(hipMemcpy(host.data(), device + 99, 2, hipMemcpyDeviceToHost));
  INVALID(hipMemcpy(device + 100, host.data(), 1, hipMemcpyDefault));
  INVALID(hipMemcpy2D(device, 50, host.data(), 10, 10, 3, hipMemcpyHostToDevice));
  INVALID(hipMemcpy2D(device, SIZE_MAX / 2, host.data(), 10, 10, 5, hipMemcpyHostToDevice));
  INVALID(hipMemset(device + 1, 1, 100));
  INVALID(hipMemset2D(device, 50, 1, 10, 3));
  INVALID(hipMemset2D(device, 5, 1, 10, 2));
  INVALID(hipMemsetD32(device + 1, 1, 1));
  INVALID(hipMemset(host.data(), 1, 1));
  INVALID(hipMemcpy(nullptr, host.data(), 1, hipMemcpyHostToDevice));
  INVALID(hipMemcpy(&host[200], host.data(), 1, hipMemcpyHostToDevice));
  FAILS(hipErrorInvalidPitchValue,
        hipMemcpy2D(device, 5, host.data(), 10, 10, 2, hipMemcpyHostToDevice));
  FAILS(hipErrorInvalidMemcpyDirection,
        hipMemcpy(device, host.data(), 1, static_cast<hipMemcpyKind>(7)));
  OK(hipMemcpy(nullptr, nullptr, 0, hipMemcpyDefault));
  CHECK(device.values() == std::vector<Byte>(100));
  CHECK(neighbour.values() == std::vector<Byte>(100));
}

TEST_CASE("A copy from host to host is done on return", "[copies]") {
  const Buffer from(1, Memory::Pinned), to(1, Memory::Pinned);
  const Stream stream;
  OK(launch(addTo, {stream}, from, 3));
  OK(hipMemcpyAsync(to, from, sizeof(int), hipMemcpyHostToHost, stream));
  CHECK(to[0] == 3);
}

TEST_CASE("A short synchronous upload has ended for every stream, and for a query", "[copies]") {
  constexpr size_t kCount = 16 << 10;
  const Buffer target(kCount), sum(1, Memory::Pinned), zero;
  const Stream other(hipStreamNonBlocking);
  const int* last = target.get() + kCount - 1;
  for (int round = 0; round < 300; ++round) {
    std::vector<int> values(kCount);
    // Several in a row queue up behind each other.
    for (int copy = 0; copy <= round % 8; ++copy) {
      std::ranges::fill(values, round + copy);
      OK(hipMemcpy(target, values.data(), target.bytes(), hipMemcpyHostToDevice));
    }
    std::ranges::fill(values, -1);
    if (round % 3 == 0) OK(hipStreamQuery(nullptr));
    if (round % 3 == 1)
      OK(hipMemcpyAsync(sum, last, sizeof(int), hipMemcpyDeviceToHost, other));
    else
      OK(launch(addVectors<int>, {other}, sum, last, zero, 1));
    OK(hipStreamSynchronize(other));
    REQUIRE(*sum.get() == round + round % 8);
  }
}

TEST_CASE("A non-blocking stream does not wait for what follows an upload", "[copies]") {
  const Buffer target;
  const Stream other(hipStreamNonBlocking);
  const int one = 1;
  OK(launch(addTo, {other}, target, 0));
  OK(hipDeviceSynchronize());
  OK(hipMemcpy(target, &one, sizeof one, hipMemcpyHostToDevice));
  Hold hold(nullptr);
  OK(launch(addTo, {other}, target, 1));
  OK(hipStreamSynchronize(other));
  hold.release();
  CHECK(target.value() == 2);
}
