#include "backend/level_zero/clock.h"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace chip::backend::level_zero {

using std::chrono::duration;

// The specification has it in nanoseconds for API 1.0, in hertz for 1.1, and later by the type of
// the structure. Drivers have not all followed that, but no timer is as slow as 100 kHz.
double nanosecondsPerTick(uint64_t resolution) {
  const auto value = static_cast<double>(resolution);
  return value >= 1e5 ? 1e9 / value : value;
}

DeviceClock::HostTime DeviceClock::roughlyNow() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return HostTime(std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec));
}

DeviceClock::DeviceClock(uint32_t validBits, double nanosecondsPerTick)
    : validBits_(validBits), nanosecondsPerTick_(nanosecondsPerTick) {}

std::chrono::nanoseconds DeviceClock::period() const {
  const duration<double, std::nano> wrap(std::ldexp(nanosecondsPerTick_, int(validBits_)));
  return duration_cast<std::chrono::nanoseconds>(
      std::min<duration<double, std::nano>>(wrap, std::chrono::hours(24)));
}

uint64_t DeviceClock::nanoseconds(uint64_t timestamp, HostTime roughly) {
  const std::lock_guard lock(mutex_);
  if (!latest_) {
    latest_ = Reading{timestamp, roughly, 0};
    // The offset keeps earlier timestamps that are read later from going negative.
    origin_ = std::chrono::nanoseconds(roughly.time_since_epoch() + std::chrono::hours(24)).count();
  }
  const int64_t ticks = latest_->ticksSinceFirst + ticksBetween(*latest_, timestamp, roughly);
  // Counting from the latest reading keeps drift between the two clocks from adding up.
  latest_ = Reading{timestamp, roughly, ticks};
  return origin_ + std::llround(static_cast<double>(ticks) * nanosecondsPerTick_);
}

int64_t DeviceClock::ticksBetween(const Reading& earlier, uint64_t timestamp,
                                  HostTime roughly) const {
  const uint64_t difference = timestamp - earlier.timestamp;
  if (!wraps()) return static_cast<int64_t>(difference);
  const int64_t period = int64_t{1} << validBits_;
  const auto withinPeriod = static_cast<int64_t>(difference & (period - 1));
  const double expected =
      duration<double, std::nano>(roughly - earlier.roughly).count() / nanosecondsPerTick_;
  const int64_t wraps =
      std::llround((expected - static_cast<double>(withinPeriod)) / static_cast<double>(period));
  return withinPeriod + wraps * period;
}

}  // namespace chip::backend::level_zero
