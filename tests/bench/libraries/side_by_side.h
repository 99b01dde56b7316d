// Times a library's call and a baseline on the host in alternate rounds, and prints a line.
#pragma once

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace bench {

using Action = std::function<void()>;

inline void check(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "a call failed with status %d\n", status);
  std::exit(1);
}

// Both sides use it, so that they meet the same pages and caches.
template <class T>
T* sharedArray(size_t length) {
  T* array;
  check(hipMallocManaged(&array, length * sizeof(T)));
  return array;
}

inline double secondsEach(int count, const Action& action) {
  // So that the other side's idle threads stop spinning.
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; ++i) action();
  check(hipDeviceSynchronize());
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / count;
}

inline void sideBySide(std::string name, const std::vector<int>& sizes, const Action& ours,
                       const Action& baseline) {
  constexpr int kRounds = 21;
  constexpr double kSecondsInRound = 0.004;
  for (int size : sizes) name += " " + std::to_string(size);
  const auto countFor = [](const Action& action) {
    secondsEach(1, action);
    return std::max(1, int(kSecondsInRound / secondsEach(2, action)));
  };
  const int count = std::min(countFor(ours), countFor(baseline));
  std::vector<double> times, baselineTimes, speeds;
  for (int round = 0; round < kRounds; ++round) {
    times.push_back(secondsEach(count, ours));
    baselineTimes.push_back(secondsEach(count, baseline));
    speeds.push_back(baselineTimes.back() / times.back());
  }
  for (std::vector<double>* values : {&times, &baselineTimes, &speeds})
    std::sort(values->begin(), values->end());
  std::printf("%-28s %10.2f us, baseline %10.2f us, speed %5.2f (%.2f to %.2f)\n", name.c_str(),
              times[kRounds / 2] * 1e6, baselineTimes[kRounds / 2] * 1e6, speeds[kRounds / 2],
              speeds[kRounds / 4], speeds[kRounds * 3 / 4]);
  std::fflush(stdout);
}

}  // namespace bench
