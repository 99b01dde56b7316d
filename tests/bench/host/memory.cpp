// Allocations, copies, and what is reported free.
#include "bench/host/report.h"

namespace bench {
namespace {

constexpr size_t kMegabyte = size_t{1} << 20;

Side sideOf(Transfer& transfer, Direction direction) {
  return {[&transfer, direction](int count) { transfer.copy(direction, count); },
          [&transfer] { return transfer.isRight(); }};
}

// Writes the block's last byte and reads it back.
void touch(void* block, size_t bytes, hipStream_t stream) {
  char* last = static_cast<char*>(block) + bytes - 1;
  char got = 0;
  must(hipMemsetAsync(last, 7, 1, stream));
  must(hipMemcpyWithStream(&got, last, 1, hipMemcpyDeviceToHost, stream));
  expect(got == 7);
}

}  // namespace

void reportAllocation(const Session& session) {
  constexpr size_t kBytes = 4096;
  const Side ours{[](int count) { hipRuntime()->allocateAndFree(kBytes, count); },
                  [] { return hipRuntime()->makeTransfer(kBytes, false)->isRight(); }};
  session.report({"allocate and free 4 KiB", "raw", 1, {61, 0.002}}, ours,
                 {[&](int count) { session.raw->allocateAndFree(kBytes, count); }});
  if (!session.cuda) return;
  session.report({"allocate and free 4 KiB", "CUDA", 0.1, {61, 0.002}}, ours,
                 {[&](int count) { session.cuda->allocateAndFree(kBytes, count); }});
  constexpr size_t kLarge = 1024 * kMegabyte;
  session.report({"allocate and free 1 GiB", "CUDA", 1.5, {61, 0.002}},
                 {[](int count) { hipRuntime()->allocateAndFree(kLarge, count); }},
                 {[&](int count) { session.cuda->allocateAndFree(kLarge, count); }});
}

void reportCopies(const Session& session) {
  if (!session.cuda && session.mode != Mode::CheckOnly) return;
  Runtime* baseline = session.cuda ? session.cuda : hipRuntime();
  const auto report = [&](const Row& row, size_t bytes, bool isPinned, Direction direction) {
    const auto ours = hipRuntime()->makeTransfer(bytes, isPinned);
    const auto theirs = baseline->makeTransfer(bytes, isPinned);
    session.report(row, sideOf(*ours, direction), sideOf(*theirs, direction));
  };
  for (const size_t megabytes : {session.size(16, 1), session.size(256, 5)}) {
    for (const bool isPinned : {true, false}) {
      for (const Direction direction : {Direction::ToDevice, Direction::ToHost}) {
        const std::string name = std::to_string(megabytes) + " MiB " +
                                 (isPinned ? "pinned" : "pageable") +
                                 (direction == Direction::ToDevice ? " to device" : " to host");
        report({name, "CUDA", 1 / 0.95, {15, 0.005}}, megabytes * kMegabyte, isPinned, direction);
      }
    }
  }
  report({"8 bytes to host", "CUDA", 1.5}, 8, false, Direction::ToHost);
}

// A pool takes nearly all that is reported free, and keeps it; hipMalloc must get it back.
void reportFreeMemory(const Session& session) {
  if (session.mode != Mode::Time) return;
  const auto show = [&](const char* when) {
    std::printf("Free %-44s %7zu MiB", when, hipRuntime()->freeBytes() / kMegabyte);
    if (session.cuda) std::printf(", CUDA sees %7zu MiB", session.cuda->freeBytes() / kMegabyte);
    std::puts("");
    std::fflush(stdout);
  };
  // CUDA stands for another program.
  const auto taken =
      session.cuda ? session.cuda->allocate(session.cuda->freeBytes() - 3072 * kMegabyte) : nullptr;
  show("at first:");
  const size_t piece = hipRuntime()->freeBytes() / 100 * 95 / 16;
  hipMemPool_t pool = nullptr;
  uint64_t threshold = UINT64_MAX;
  must(hipDeviceGetDefaultMemPool(&pool, 0));
  must(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
  const HipLane lane;
  std::vector<void*> blocks(16);
  for (void*& block : blocks) must(hipMallocAsync(&block, piece, lane.stream));
  for (void* block : blocks) touch(block, piece, lane.stream);
  for (void* block : blocks) must(hipFreeAsync(block, lane.stream));
  show("while a pool keeps 95% of that:");
  for (void*& block : blocks) must(hipMalloc(&block, piece));
  for (void* block : blocks) touch(block, piece, lane.stream);
  show("once hipMalloc has taken it from the pool:");
  for (void* block : blocks) must(hipFree(block));
  show("at last:");
}

}  // namespace bench
