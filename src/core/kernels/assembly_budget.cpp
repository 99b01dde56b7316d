#include "core/kernels/assembly_budget.h"

#include <condition_variable>
#include <mutex>

#include "core/base/immortal.h"
#include "core/streams/build_turns.h"

namespace chip::core {
namespace {

using Clock = std::chrono::steady_clock;

// The assembler takes 2 to 3 µs for a byte, which is then a quarter of the run.
constexpr std::chrono::microseconds kRunTimePerByte(10);

const Clock::time_point kStartOfRun = Clock::now();

struct Budget {
  std::mutex mutex;
  size_t spentBytes = 0;
};

}  // namespace

void awaitTimeToAssemble(const Device& device, size_t ptxBytes, Clock::time_point earliest,
                         const std::stop_token& stop) {
  if (!buildsHoldUpDevice(device)) return;
  auto& budget = immortal<Budget>();
  std::unique_lock lock(budget.mutex);
  const auto sleepUntil = [&](Clock::time_point time) {
    std::condition_variable_any().wait_until(lock, stop, time, [] { return false; });
  };
  const auto due = [&] { return kStartOfRun + kRunTimePerByte * (budget.spentBytes + ptxBytes); };
  sleepUntil(earliest);
  while (Clock::now() < due()) {
    require(!stop.stop_requested(), hipErrorDeinitialized);
    sleepUntil(due());
  }
  budget.spentBytes += ptxBytes;
}

}  // namespace chip::core
