// Memory, pools and events shared with a real second process. Each case is followed by its partner.
#include <fcntl.h>
#include <unistd.h>

#include <cstring>

#include "conformance/fixture.h"
#include "conformance/partner.h"
#include "support/process.h"

namespace {

constexpr unsigned kLazy = hipIpcMemLazyEnablePeerAccess;
constexpr unsigned kShared = hipEventInterprocess | hipEventDisableTiming;
constexpr auto kFile = hipMemHandleTypePosixFileDescriptor;
// The first two share a slab, and none is whole pages.
constexpr unsigned kCounts[] = {1, 300, 70'001, 3'000'001};

void needSharedMemory() {
  const Buffer probe;
  unsigned isCapable = 0;
  OK(hipPointerGetAttribute(&isCapable, HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE, probe));
  if (isCapable) return;
  hipIpcMemHandle_t handle;
  FAILS(hipErrorNotSupported, hipIpcGetMemHandle(&handle, probe));
  SKIP("this driver cannot share memory between processes");
}

bool same(const hipIpcMemHandle_t& one, const hipIpcMemHandle_t& other) {
  return std::memcmp(&one, &other, sizeof one) == 0;
}

int* open(const hipIpcMemHandle_t& handle) {
  return static_cast<int*>(given(hipIpcOpenMemHandle, handle, kLazy));
}

std::vector<int> read(const int* start, size_t count) {
  std::vector<int> values(count);
  must(hipMemcpy(values.data(), start, count * sizeof(int), hipMemcpyDeviceToHost));
  return values;
}

void write(int* start, int first, unsigned count, hipStream_t stream = nullptr) {
  must(launch(countFrom, {stream, count / 256 + 1, 256}, start, first, count));
}

}  // namespace

TEST_CASE("Another process reads and writes the same memory", "[ipc]") {
  needSharedMemory();
  Partner partner("partner: memory");
  std::vector<std::unique_ptr<Buffer<>>> buffers;
  for (const unsigned count : kCounts) {
    const Buffer<>& buffer = *buffers.emplace_back(std::make_unique<Buffer<>>(count));
    write(buffer, 1, count);  // still in flight as it is shared
    const auto handle = given(hipIpcGetMemHandle, buffer.get());
    CHECK(same(handle, given(hipIpcGetMemHandle, buffer.get() + count - 1)));
    OK(hipDeviceSynchronize());
    partner.send(handle);
  }
  partner.meet();
  for (size_t i = 0; i < buffers.size(); ++i) {
    CHECK((buffers[i]->values() == counting(kCounts[i], 2)));
    write(*buffers[i], 3, kCounts[i]);
  }
  OK(hipDeviceSynchronize());
  partner.meet();
  CHECK(partner.passed());
}

TEST_CASE("partner: memory", "[.partner]") {
  const Line parent = Line::toParent();
  std::vector<int*> starts;
  for (const unsigned count : kCounts) {
    const auto handle = parent.receive<hipIpcMemHandle_t>();
    int* start = starts.emplace_back(open(handle));
    CHECK(open(handle) == start);
    OK(hipIpcCloseMemHandle(start));
    CHECK((read(start, count) == counting(count, 1)));
    CHECK(given(hipPointerGetAttributes, start).type == hipMemoryTypeDevice);
    INVALID(hipMemset(start, 0, count * sizeof(int) + 1));
    INVALID(hipFree(start));
    write(start, 9, count);
    OK(launch(storeIndirectly, {}, {start, {}, 9}));
    write(start, 2, count);
  }
  OK(hipDeviceSynchronize());
  parent.meet();
  parent.meet();
  for (size_t i = 0; i < starts.size(); ++i) {
    CHECK((read(starts[i], kCounts[i]) == counting(kCounts[i], 3)));
    OK(hipIpcCloseMemHandle(starts[i]));
    INVALID(hipIpcCloseMemHandle(starts[i]));
  }
}

TEST_CASE("Sharing a block does not disturb another thread's work on its neighbours", "[ipc]") {
  needSharedMemory();
  for (const size_t count : {10, 20'001}) {
    const Buffer before(count), shared(count), after(count);
    constexpr int kRounds = 300;
    inThreads(2, [&](int thread) {
      if (thread == 0) return void(given(hipIpcGetMemHandle, shared.get()));
      for (int round = 0; round < kRounds; ++round) {
        for (int* edge : {before.get() + count - 1, after.get()}) must(launch(addTo, {}, edge, 1));
      }
    });
    CHECK(before.values().back() == kRounds);
    CHECK(after.value() == kRounds);
  }
}

TEST_CASE("Sharing a block loses none of another thread's writes to it", "[ipc]") {
  needSharedMemory();
  const Buffer shared(size_t{16} << 20);
  std::atomic<bool> isShared = false;
  std::atomic<int> rounds = 0;
  inThreads(2, [&](int thread) {
    if (thread == 0) {
      expect(eventually([&] { return rounds > 0; }));
      given(hipIpcGetMemHandle, shared.get());
      isShared = true;
    }
    for (; !isShared; ++rounds) {
      must(launch(addTo, {}, shared.get(), 1));
      must(hipStreamSynchronize(nullptr));
    }
  });
  CHECK(shared.value() == rounds);
}

TEST_CASE("A handle is good only while its memory and its process last", "[ipc]") {
  needSharedMemory();
  Partner partner("partner: stale handles");
  const auto freed = partner.receive<hipIpcMemHandle_t>();
  const auto orphaned = partner.receive<hipIpcMemHandle_t>();
  CHECK_FALSE(same(freed, orphaned));
  void* start = nullptr;
  FAILS(hipErrorInvalidHandle, hipIpcOpenMemHandle(&start, freed, kLazy));
  int* opened = open(orphaned);
  OK(hipDeviceReset());
  INVALID(hipIpcCloseMemHandle(opened));
  opened = open(orphaned);
  CHECK(read(opened, 5) == counting(5));
  OK(hipIpcCloseMemHandle(opened));
  partner.meet();
  CHECK(partner.passed());
  FAILS(hipErrorInvalidHandle, hipIpcOpenMemHandle(&start, orphaned, kLazy));
  CHECK(start == nullptr);
}

TEST_CASE("partner: stale handles", "[.partner]") {
  const Line parent = Line::toParent();
  const auto freed = given(hipIpcGetMemHandle, Buffer(5).get());
  parent.send(freed);
  const Buffer kept(counting(5));
  parent.send(given(hipIpcGetMemHandle, kept.get()));
  CHECK_NOTHROW(parent.meet());
}

TEST_CASE("Bad IPC arguments are refused", "[ipc]") {
  hipIpcEventHandle_t eventHandle{};
  hipEvent_t event = nullptr;
  INVALID(hipIpcOpenEventHandle(&event, eventHandle));
  FAILS(hipErrorInvalidConfiguration, hipIpcGetEventHandle(&eventHandle, Event()));
  const Event own(kShared);
  FAILS(hipErrorInvalidContext,
        hipIpcOpenEventHandle(&event, given(hipIpcGetEventHandle, own.handle)));

  needSharedMemory();
  const Buffer buffer;
  hipIpcMemHandle_t handle{};
  void* start = nullptr;
  INVALID(hipIpcOpenMemHandle(&start, handle, kLazy));
  INVALID(hipIpcGetMemHandle(&handle, &handle));
  INVALID(hipIpcGetMemHandle(&handle, Buffer(1, Memory::Pinned)));
  INVALID(hipIpcGetMemHandle(nullptr, buffer));
  OK(hipIpcGetMemHandle(&handle, buffer));
  INVALID(hipIpcOpenMemHandle(&start, handle, 2));
  FAILS(hipErrorInvalidContext, hipIpcOpenMemHandle(&start, handle, kLazy));
  INVALID(hipIpcCloseMemHandle(buffer));
}

TEST_CASE("An event orders two processes, in both directions", "[ipc]") {
  Partner partner("partner: events");
  const Event event(kShared);
  const Stream stream(hipStreamNonBlocking), idle(hipStreamNonBlocking);
  {
    Hold hold(stream);
    OK(hipEventRecord(event, stream));
    partner.send(given(hipIpcGetEventHandle, event.handle));
    partner.meet();
    // A later record that is done must not end the wait for the earlier one.
    OK(hipEventRecord(event, idle));
    OK(hipEventSynchronize(event));
    partner.meet();
    partner.meet();
  }
  partner.meet();
  OK(hipStreamWaitEvent(stream, event));
  CHECK(staysBusy(stream));
  partner.meet();
  OK(hipStreamSynchronize(stream));
  CHECK(partner.passed());
  OK(hipEventQuery(event));
}

TEST_CASE("partner: events", "[.partner]") {
  const Line parent = Line::toParent();
  const auto event = given(hipIpcOpenEventHandle, parent.receive<hipIpcEventHandle_t>());
  const Stream stream(hipStreamNonBlocking);
  FAILS(hipErrorNotReady, hipEventQuery(event));
  OK(hipStreamWaitEvent(stream, event));
  parent.meet();
  parent.meet();
  OK(hipEventQuery(event));
  CHECK(staysBusy(stream));
  parent.meet();
  OK(hipStreamSynchronize(stream));

  const Hold hold(stream);
  OK(hipEventRecord(event, stream));
  OK(hipEventDestroy(event));
  parent.meet();
  parent.meet();
}

// The wait is in a partner too, whose message would count as noise here.
TEST_CASE("A wait for a process that was killed is an error, and not a hang", "[ipc]") {
  const chip::ProcessResult result = chip::runProcess({beside("conformance"), "partner: survivor"});
  CAPTURE(result.output);
  CHECK(result.status == 0);
  CHECK(result.output.find("the process that recorded an event ended") != std::string::npos);
}

TEST_CASE("partner: survivor", "[.partner]") {
  Partner partner("partner: killed");
  const auto event = given(hipIpcOpenEventHandle, partner.receive<hipIpcEventHandle_t>());
  FAILS(hipErrorNotReady, hipEventQuery(event));
  partner.kill();
  FAILS(hipErrorLaunchFailure, hipEventSynchronize(event));
}

TEST_CASE("partner: killed", "[.partner]") {
  const Event event(kShared);
  const Hold hold(nullptr);
  OK(hipEventRecord(event));
  Line::toParent().send(given(hipIpcGetEventHandle, event.handle));
  Line::toParent().meet();
}

TEST_CASE("A pool's allocations are imported by another process", "[ipc]") {
  needSharedMemory();
  CHECK(properties().memoryPoolSupportedHandleTypes == kFile);
  const hipMemPoolProps wanted{hipMemAllocationTypePinned, kFile, {hipMemLocationTypeDevice, 0}};
  const auto pool = given(hipMemPoolCreate, &wanted);
  int file = -1;
  INVALID(hipMemPoolExportToShareableHandle(&file, given(hipDeviceGetDefaultMemPool, 0), kFile, 0));
  OK(hipMemPoolExportToShareableHandle(&file, pool, kFile, 0));
  fcntl(file, F_SETFD, 0);
  Partner partner("partner: pool");
  partner.send(intptr_t{file} | intptr_t{0x5a} << 32);  // as if exported into a wider variable
  close(file);

  const Stream stream;
  const Event written(kShared);
  int* start = nullptr;
  OK(hipMallocFromPoolAsync(&start, kCounts[2] * sizeof(int), pool, stream));
  partner.send(given(hipMemPoolExportPointer, start));
  write(start, 4, kCounts[2], stream);
  OK(hipEventRecord(written, stream));
  partner.send(given(hipIpcGetEventHandle, written.handle));
  CHECK(partner.passed());
  CHECK(read(start, 2) == std::vector{14, 5});
  OK(hipFreeAsync(start, stream));
  OK(hipMemPoolDestroy(pool));
}

TEST_CASE("partner: pool", "[.partner]") {
  const Line parent = Line::toParent();
  const auto pool = given(hipMemPoolImportFromShareableHandle, parent.receive<void*>(), kFile, 0);
  auto exported = parent.receive<hipMemPoolPtrExportData>();
  void* start = nullptr;
  INVALID(hipMallocFromPoolAsync(&start, 4, pool, nullptr));
  INVALID(hipMemPoolImportPointer(&start, given(hipDeviceGetDefaultMemPool, 0), &exported));
  OK(hipMemPoolImportPointer(&start, pool, &exported));
  OK(hipStreamWaitEvent(nullptr,
                        given(hipIpcOpenEventHandle, parent.receive<hipIpcEventHandle_t>())));
  OK(launch(addTo, {}, static_cast<int*>(start), 10));
  OK(hipFreeAsync(start, nullptr));
  OK(hipDeviceSynchronize());
}
