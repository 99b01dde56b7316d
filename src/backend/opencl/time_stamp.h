// The host processor's time-stamp counter, which is what clock64 reads on a CPU driver.
#pragma once

#include <chrono>
#include <cstdint>

namespace chip::backend::opencl {

#if defined(__x86_64__)

inline constexpr bool kHasTimeStampCounter = true;

// No driver reports the counter's rate, so this measures it, for a tenth of a millisecond.
inline uint32_t timeStampKilohertz() {
  using Clock = std::chrono::steady_clock;
  struct Reading {
    Clock::time_point time;
    uint64_t ticks = 0, delay = UINT64_MAX;
  };
  // The quickest of a few tries, as the thread may be interrupted between the two clocks.
  const auto read = [] {
    Reading best;
    for (int i = 0; i < 4; ++i) {
      const uint64_t before = __builtin_ia32_rdtsc();
      const Reading reading{Clock::now(), before, __builtin_ia32_rdtsc() - before};
      if (reading.delay < best.delay) best = reading;
    }
    return best;
  };
  const Reading start = read();
  Reading end = start;
  while (end.time - start.time < std::chrono::microseconds(100)) end = read();
  const std::chrono::duration<double, std::milli> elapsed = end.time - start.time;
  return static_cast<uint32_t>((end.ticks - start.ticks) / elapsed.count());
}

#else

inline constexpr bool kHasTimeStampCounter = false;
inline uint32_t timeStampKilohertz() { return 0; }

#endif

}  // namespace chip::backend::opencl
