// Turns a device's timestamps, which wrap, into a time that does not.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>

namespace chip::backend::level_zero {

// From a device's timerResolution.
double nanosecondsPerTick(uint64_t resolution);

// Thread-safe.
class DeviceClock {
 public:
  using HostTime = std::chrono::steady_clock::time_point;

  // Good to a few milliseconds, and cheaper than the exact time.
  static HostTime roughlyNow();

  DeviceClock(uint32_t validBits, double nanosecondsPerTick);

  bool wraps() const { return validBits_ < 63 && nanosecondsPerTick_ != 0; }
  // The time of one wrap, or a day if that is less.
  std::chrono::nanoseconds period() const;

  // The host's clock only counts the wraps: `roughly` must be within half a wrap of the moment
  // when the timestamp was taken. Timestamps may come in any order.
  uint64_t nanoseconds(uint64_t timestamp, HostTime roughly);

 private:
  struct Reading {
    uint64_t timestamp;
    HostTime roughly;
    int64_t ticksSinceFirst;
  };

  int64_t ticksBetween(const Reading& earlier, uint64_t timestamp, HostTime roughly) const;

  const uint32_t validBits_;
  const double nanosecondsPerTick_;
  std::mutex mutex_;
  std::optional<Reading> latest_;
  int64_t origin_ = 0;
};

}  // namespace chip::backend::level_zero
