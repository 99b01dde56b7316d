// A kernel that waits on each clock gets on, and takes at least the time that the rate promises.
#include <chrono>
#include <ctime>
#include <string>

#include "check.h"

enum Clock { kClock, kClock64, kWall };

__device__ long long now(Clock which) {
  return which == kClock ? std::clock() : which == kClock64 ? clock64() : wall_clock64();
}

__global__ void wait(long long* waited, Clock which, long long ticks) {
  const long long start = now(which);
  long long latest = start;
  while (latest - start < ticks) latest = now(which);
  *waited = latest - start;
}

// In milliseconds.
double timeOfWait(Clock which, long long ticks) {
  const auto start = std::chrono::steady_clock::now();
  EXPECT(results(1, wait, 1, 1, which, ticks)[0] >= ticks);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

__global__ void readClock(long long* reading) { *reading = clock64(); }

// An old driver has only the stand-in, which starts anew in each thread and does not keep time.
bool hasRealCounter() { return results(1, readClock, 1, 1)[0] != results(1, readClock, 1, 1)[0]; }

int main() {
  constexpr long long kMilliseconds = 50;
  timeOfWait(kClock, 1000);
  const std::string name = deviceProperties().name;
  EXPECT(hasRealCounter() || name.ends_with("(old)") || name.find("Graphics") != name.npos);
  for (const Clock which : {kClock64, kWall}) {
    int kilohertz = 0;
    OK(hipDeviceGetAttribute(
        &kilohertz, which == kWall ? hipDeviceAttributeWallClockRate : hipDeviceAttributeClockRate,
        0));
    EXPECT(kilohertz > 0);
    const double taken = timeOfWait(which, kMilliseconds * kilohertz);
    std::printf("%lld ms at %d kHz took %.1f ms\n", kMilliseconds, kilohertz, taken);
    if (hasRealCounter()) EXPECT(taken > 0.8 * kMilliseconds);
  }
  return pass();
}
