#include "measure.h"

#include <algorithm>
#include <chrono>

namespace bench {
namespace {

double secondsPerLaunch(Job& job, int launches) {
  job.run(1);  // takes the device over from the other job
  const auto start = std::chrono::steady_clock::now();
  job.run(launches);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / launches;
}

std::array<double, 3> quartiles(std::vector<double> values) {
  std::ranges::sort(values);
  return {values[values.size() / 4], values[values.size() / 2], values[values.size() * 3 / 4]};
}

}  // namespace

Comparison compare(Job& job, Job& baseline, const Rounds& rounds) {
  int launches = 1;
  while (secondsPerLaunch(baseline, launches) * launches < rounds.seconds) launches *= 2;
  std::vector<double> own(rounds.count), other(rounds.count), ratios(rounds.count);
  for (int round = 0; round < rounds.count; ++round) {
    if (round % 2 == 0) own[round] = secondsPerLaunch(job, launches);
    other[round] = secondsPerLaunch(baseline, launches);
    if (round % 2 != 0) own[round] = secondsPerLaunch(job, launches);
    ratios[round] = own[round] / other[round];
  }
  return {quartiles(own)[1], quartiles(other)[1], quartiles(ratios)};
}

}  // namespace bench
