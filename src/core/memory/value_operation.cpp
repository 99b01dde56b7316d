#include "core/memory/value_operation.h"

#include <thread>

#include "core/devices/lifetime.h"
#include "core/memory/copy.h"
#include "core/memory/fill.h"
#include "core/memory/host_copies.h"
#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

uint64_t readWord(const Region& word, size_t bytes) {
  if (word.isOnDevice() && !word.owner->isHost()) {
    uint64_t value = 0;
    copyAndWait(streamsOf(*word.owner).internal(), {Region::pageable(&value), word, {bytes, 1, 1}});
    return value;
  }
  reconcileHostCopies();
  if (bytes == 4) return std::atomic_ref(*reinterpret_cast<uint32_t*>(word.start));
  return std::atomic_ref(*reinterpret_cast<uint64_t*>(word.start));
}

bool isSatisfied(const ValueOperation& wait, uint64_t word) {
  const uint64_t bits = wait.mask & (wait.bytes == 4 ? UINT32_MAX : UINT64_MAX);
  switch (wait.comparison) {
    case hipStreamWaitValueGte:
      return (word & bits) >= wait.value;
    case hipStreamWaitValueEq:
      return (word & bits) == wait.value;
    case hipStreamWaitValueAnd:
      return word & bits & wait.value;
    default:
      return ~(word | wait.value) & bits;
  }
}

}  // namespace

ValueOperation ValueOperation::from(const hipStreamBatchMemOpParams& parameters) {
  const auto& wait = parameters.waitValue;
  const auto& write = parameters.writeValue;
  switch (parameters.operation) {
    case hipStreamMemOpWaitValue32:
      return {Kind::Wait, wait.address, 4, wait.value, wait.flags};
    case hipStreamMemOpWaitValue64:
      return {Kind::Wait, wait.address, 8, wait.value64, wait.flags};
    case hipStreamMemOpWriteValue32:
      return {Kind::Write, write.address, 4, write.value};
    case hipStreamMemOpWriteValue64:
      return {Kind::Write, write.address, 8, write.value64};
    default:
      refuse(hipErrorInvalidValue);
  }
}

void ValueOperation::check() const {
  require(comparison <= hipStreamWaitValueNor);
  checkedFill({address}, {bytes, 1, 1}, value, bytes);
}

void ValueOperation::enqueue(Stream& stream) const {
  const Fill word = checkedFill({address}, {bytes, 1, 1}, value, bytes);
  if (kind == Kind::Write) return enqueueFill(stream, word);

  // The allocation is held because the program may free it in stream order.
  Device& device = stream.device();
  stream.runOnHost([wait = *this, word = word.to, allocation = findAllocation(address), &device,
                    epoch = streamsOf(device).valueWaitEpoch()] {
    const auto isCancelled = [&] {
      return processIsExiting() || device.fault() || streamsOf(device).valueWaitEpoch() != epoch;
    };
    constexpr uint64_t kRoundsBetweenPolls = 256;
    for (uint64_t round = 1, pause = 1;
         !isCancelled() && !isSatisfied(wait, readWord(word, wait.bytes));
         ++round, pause = std::min<uint64_t>(2 * pause, 500)) {
      std::this_thread::sleep_for(std::chrono::microseconds(pause));
      // The kernel that was to write the value may have faulted, which only its stream can tell.
      if (round % kRoundsBetweenPolls == 0) streamsOf(device).poll();
    }
  });
}

}  // namespace chip::core
