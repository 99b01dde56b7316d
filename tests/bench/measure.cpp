#include "measure.h"

#include <algorithm>

namespace bench {
namespace {

double secondsOn(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double secondsPerLaunch(Job& job, int launches, clockid_t clock) {
  job.run(1);  // takes the device over from the other job
  const double start = secondsOn(clock);
  job.run(launches);
  return (secondsOn(clock) - start) / launches;
}

std::array<double, 3> quartiles(std::vector<double> values) {
  std::ranges::sort(values);
  return {values[values.size() / 4], values[values.size() / 2], values[values.size() * 3 / 4]};
}

}  // namespace

Comparison compare(Job& job, Job& baseline, const Rounds& rounds) {
  int launches = 1;
  while (secondsPerLaunch(baseline, launches, rounds.clock) * launches < rounds.seconds)
    launches *= 2;
  std::vector<double> own(rounds.count), other(rounds.count), ratios(rounds.count);
  for (int round = 0; round < rounds.count; ++round) {
    if (round % 2 == 0) own[round] = secondsPerLaunch(job, launches, rounds.clock);
    other[round] = secondsPerLaunch(baseline, launches, rounds.clock);
    if (round % 2 != 0) own[round] = secondsPerLaunch(job, launches, rounds.clock);
    ratios[round] = own[round] / other[round];
  }
  return {quartiles(own)[1], quartiles(other)[1], quartiles(ratios)};
}

}  // namespace bench
